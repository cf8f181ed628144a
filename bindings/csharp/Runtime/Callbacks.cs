// IL2CPP lets native code call only static methods that have the attribute below, so state travels in a GCHandle.
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Wend
{
    /// <summary>Known to the compilers by its name alone.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    /// <summary>Some of Wend's parallel work. It is valid until the scheduler returns.</summary>
    public struct TaskBatch
    {
        internal Native.wend_task_fn task;
        internal IntPtr context;

        public int Count { get; internal set; }

        public void Run(int index) => task(context, (uint)Library.Within(index, Count));
    }

    public sealed unsafe partial class Jobs
    {
        static readonly Native.wend_run_fn run = Run;
        [ThreadStatic] static IntPtr lastPointer;
        [ThreadStatic] static Native.wend_task_fn lastTask;

        /// <summary>
        /// Runs on your job system. The scheduler runs each task once, on any threads, and returns when all are done.
        /// It is kept for good, since worlds may outlive this handle. If it throws, the process ends.
        /// </summary>
        public Jobs(Action<TaskBatch> scheduler)
        {
            if (scheduler == null) throw new ArgumentNullException(nameof(scheduler));
            IntPtr made, user = GCHandle.ToIntPtr(GCHandle.Alloc(scheduler));
            Library.Check(Native.wend_jobs_create(Marshal.GetFunctionPointerForDelegate(run), user, &made));
            Handle = made;
        }

        [MonoPInvokeCallback(typeof(Native.wend_run_fn))]
        static void Run(IntPtr user, IntPtr task, IntPtr context, uint count)
        {
            try
            {
                if (task != lastPointer) lastTask = Marshal.GetDelegateForFunctionPointer<Native.wend_task_fn>(task);
                lastPointer = task;
                var scheduler = (Action<TaskBatch>)GCHandle.FromIntPtr(user).Target;
                scheduler(new TaskBatch { task = lastTask, context = context, Count = (int)count });
            }
            catch (Exception exception)
            {
                Environment.FailFast("A scheduler left Wend's tasks undone.", exception);
            }
        }
    }

    public sealed partial class Navmesh
    {
        sealed class Listener
        {
            public Func<double, bool> Progress;
            public ExceptionDispatchInfo Failure;
        }

        static readonly Native.wend_progress_fn report = Report;

        /// <summary>
        /// <c>progress</c> is told the share done, from any thread but one at a time, and returns false to cancel.
        /// If it throws, the bake is cancelled and its exception comes out here.
        /// </summary>
        public static Navmesh Bake(Level level, BakeSettings settings, Jobs jobs, Func<double, bool> progress)
        {
            if (progress == null) return Bake(level, settings, jobs);
            var listener = new Listener { Progress = progress };
            GCHandle user = GCHandle.Alloc(listener);
            settings.progress = Marshal.GetFunctionPointerForDelegate(report);
            settings.progressUser = GCHandle.ToIntPtr(user);
            try
            {
                return Bake(level, settings, jobs);
            }
            catch (WendException) when (listener.Failure != null)
            {
                listener.Failure.Throw();
                throw;
            }
            finally
            {
                user.Free();
            }
        }

        [MonoPInvokeCallback(typeof(Native.wend_progress_fn))]
        static uint Report(IntPtr user, double done)
        {
            var listener = (Listener)GCHandle.FromIntPtr(user).Target;
            try
            {
                return listener.Progress(done) ? 1u : 0u;
            }
            catch (Exception exception)
            {
                listener.Failure = ExceptionDispatchInfo.Capture(exception);
                return 0;
            }
        }
    }

    /// <summary>Any thread may call it.</summary>
    public interface IAllocator
    {
        /// <summary>Returns zero, or throws, if there is no memory.</summary>
        IntPtr Allocate(long size, int alignment);

        /// <summary>If it throws, the process ends.</summary>
        void Release(IntPtr memory, long size);
    }

    public static partial class Library
    {
        static readonly Native.wend_allocate_fn allocate = Allocate;
        static readonly Native.wend_release_fn release = Release;
        static IAllocator current;

        /// <summary>Null restores the system's. It fails while memory from an earlier allocator is held.</summary>
        public static void SetAllocator(IAllocator allocator)
        {
            Check(allocator == null
                ? Native.wend_set_allocator(IntPtr.Zero, IntPtr.Zero, IntPtr.Zero)
                : Native.wend_set_allocator(Marshal.GetFunctionPointerForDelegate(allocate),
                                            Marshal.GetFunctionPointerForDelegate(release), IntPtr.Zero));
            current = allocator;
        }

        [MonoPInvokeCallback(typeof(Native.wend_allocate_fn))]
        static IntPtr Allocate(IntPtr user, UIntPtr size, UIntPtr alignment)
        {
            try
            {
                return current.Allocate((long)size.ToUInt64(), (int)alignment.ToUInt32());
            }
            catch (Exception)
            {
                return IntPtr.Zero;
            }
        }

        [MonoPInvokeCallback(typeof(Native.wend_release_fn))]
        static void Release(IntPtr user, IntPtr memory, UIntPtr size)
        {
            try
            {
                current.Release(memory, (long)size.ToUInt64());
            }
            catch (Exception exception)
            {
                Environment.FailFast("An allocator could not take Wend's memory back.", exception);
            }
        }
    }
}
