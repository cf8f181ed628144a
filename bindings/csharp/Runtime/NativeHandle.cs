using System;

namespace Wend
{
    /// <summary>
    /// Owns something in the library until it is disposed. There is no finalizer, which could free a path or an event
    /// while it is being read.
    /// </summary>
    public abstract class NativeHandle : IDisposable
    {
        IntPtr handle;

        internal NativeHandle() { }

        /// <summary>For the calls of <see cref="Native"/>.</summary>
        public IntPtr Handle
        {
            get
            {
                if (handle == IntPtr.Zero) throw new ObjectDisposedException(GetType().Name);
                return handle;
            }
            internal set { handle = value; }
        }

        public void Dispose() => Destroy(System.Threading.Interlocked.Exchange(ref handle, IntPtr.Zero));

        internal abstract void Destroy(IntPtr handle);

        internal static IntPtr HandleOf(NativeHandle owner) => owner == null ? IntPtr.Zero : owner.Handle;
    }
}
