using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using UnityEngine;
using Wend;

static partial class Tests
{
    const BindingFlags AllFields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    public static void StructsAreBlittableAndLaidOutAsInC()
    {
        string[] lines = File.ReadAllLines(layoutFile);
        Equal(lines.Contains("Vec3.Z 16"), true);
        foreach (string[] words in lines.Select(line => line.Split(' ')))
        {
            string[] names = words[0].Split('.');
            Type type = typeof(Vec3).Assembly.GetType("Wend." + names[0], true);
            int bytes = names.Length == 1 ? Marshal.SizeOf(type) : (int)Marshal.OffsetOf(type, names[1].TrimStart('@'));
            Equal($"{words[0]} {bytes}", $"{words[0]} {words[1]}");
            GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();  // It throws unless blittable.
        }
    }

    public static void EveryImportIsInTheLibrary() => Marshal.PrelinkAll(typeof(Native));

    public static void PathsAndBytesComeThrough()
    {
        using (var game = new Game())
        {
            var from = new[] { new Vec3(9, 9, 9), new Vec3(1, 0, 1), new Vec3(2, 0, 2) };
            var paths = new NavPath[2];
            game.Pathfinder.Find(new Slice<Vec3>(from, 1, 2), new[] { new Vec3(4, 0, 5), new Vec3(14, 0, 7) }, paths);
            Near(paths[0].Length, 5, 1e-9);
            Near(paths[1].Length, 13, 1e-9);
            Equal(paths[1].Points[1].X, 14.0);
            Throws<ArgumentOutOfRangeException>(() => paths[1].Points[2].ToString());
            Throws<ArgumentException>(() => game.Pathfinder.Find(from, from, paths));
            Throws<ArgumentOutOfRangeException>(() => new Slice<Vec3>(from, 2, 2));

            var kinds = new List<StepKind>();
            foreach (Step step in game.Pathfinder2.Find(new Vec2(1, 0), new Vec2(8, 0)).Steps) kinds.Add(step.Kind);
            Equal(kinds.Count(kind => kind == StepKind.Jump), 1);

            using (Navmesh baked = Navmesh.Bake(game.Level, Game.Coarse))
            using (Navmesh loaded = Navmesh.Load(baked.Save()))
            {
                Equal(loaded.Save().SequenceEqual(baked.Save()), true);
                Near(loaded.GetInfo().Bounds.Max.X, 19.5, 0.3);
            }
        }
    }

    public static void ErrorsAreExceptions()
    {
        var game = new Game();
        WendException missing = Throws<WendException>(() => game.Level.AddFile("Höhle 洞.obj"));
        Equal(missing.Status, Status.Io);
        Equal(missing.Message.StartsWith("Höhle 洞.obj", StringComparison.Ordinal), true);
        Throws<ArgumentException>(() => game.Level.AddFile("a\0b"));
        game.World.RemoveAgent(game.Walkers[0]);
        Equal(Throws<WendException>(() => game.World.Stop(game.Walkers)).Status, Status.StaleId);
        Equal(Throws<WendException>(() => new World(new WorldSettings())).Status, Status.InvalidArgument);
        Throws<ArgumentOutOfRangeException>(() => PathSettings.Defaults.GetCost(Constants.MaxTags));
        game.Dispose();
        game.Dispose();
        Throws<ObjectDisposedException>(() => game.World.Step(1));
    }

    /// <summary>Sets each number in turn to NaN. The call must refuse all but those that it has no use for.</summary>
    static void RefusesNan<T>(T settings, Action<T> call, params string[] unused)
    {
        call(settings);
        foreach (FieldInfo field in typeof(T).GetFields(AllFields).Where(each => each.FieldType == typeof(double)))
        {
            object spoilt = settings;
            field.SetValue(spoilt, double.NaN);
            Status status = Status.Ok;
            try
            {
                call((T)spoilt);
            }
            catch (WendException thrown)
            {
                status = thrown.Status;
            }
            Status wanted = unused.Contains(field.Name) ? Status.Ok : Status.InvalidArgument;
            Equal($"{field.Name} {status}", $"{field.Name} {wanted}");
        }
    }

    public static void NanInAnySettingIsRefused()
    {
        using (var game = new Game())
        {
            var at = new Vec3(5, 0, 5);
            var flat = new Vec2(1, 0);
            ObjectSettings usable = ObjectSettings.Defaults;
            usable.Interactable = true;
            AgentSettings walker = AgentSettings.Defaults;
            walker.Crowd = true;
            RefusesNan(Game.Coarse, s => Navmesh.Bake(game.Level, s).Dispose());
            RefusesNan(BakeSettings2.Defaults, s => Navmesh2.Bake(game.Level2, s).Dispose());
            RefusesNan(LinkSettings.Defaults, s => game.World.AddLink(new[] { at, at }, s), "Width");
            RefusesNan(LinkSettings.Defaults, s => game.World2.AddLink(new[] { flat, flat }, s));
            RefusesNan(JumpSettings2.Defaults, s => game.World2.GenerateJumps(s));
            RefusesNan(PathSettings.Defaults, s => game.Pathfinder.Find(at, at, s));
            RefusesNan(PathSettings2.Defaults, s => game.Pathfinder2.Find(flat, flat, s));
            RefusesNan(usable, s => game.World.AddObject(new Box(at, at), s));
            RefusesNan(walker, s => game.World.AddAgent(at, s));
            RefusesNan(AgentSettings2.Defaults, s => game.World2.AddAgent(flat, s));
            RefusesNan(GoalSettings.Defaults, s => game.World.GoTo(game.Walkers[0], at, s));
            RefusesNan(SteeringSettings.Defaults, s => new Steering(SteeringSpace.XY, s).Dispose());
            RefusesNan(PerceptSettings.Defaults, s => game.Steering.AddAgent(game.Flock, at, null, s));
            RefusesNan(ProfileSettings.Defaults, s => TryProfile(game, s, null, null), "SensorWidth");
            RefusesNan(BehaviourSettings.Defaults, s => TryProfile(game, null, s, null));
            RefusesNan(ObjectiveSettings.Defaults, s => TryProfile(game, null, null, s));
        }
    }

    static void TryProfile(Game game, ProfileSettings? settings, BehaviourSettings? behaviour,
                           ObjectiveSettings? objective)
    {
        using (var profile = new Profile(Style.Empty, settings))
        {
            foreach (SteeringBehaviour kind in Enum.GetValues(typeof(SteeringBehaviour)))
            {
                profile.AddBehaviour(kind, null, behaviour);
            }
            profile.SetObjective(2, objective);
            game.Steering.AddProfile(profile);
        }
    }

    public static void AUnityMeshIsBakedWhereItStands()
    {
        // Clockwise from above in Unity's left-handed space, and moved by (100, 2, 0).
        var vertices = new[] { new Vector3(0, 0, 0), new Vector3(0, 0, 9), new Vector3(9, 0, 0) };
        var matrix = new Matrix4x4 { columns = new float[] { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 100, 2, 0, 1 } };
        using (var level = new Level())
        using (var world = new World())
        {
            level.AddMesh(vertices, new[] { 0, 1, 2 }, matrix);
            using (Navmesh navmesh = Navmesh.Bake(level, Game.Coarse)) world.AddNavmesh(navmesh);
            Vector3 floor = world.Locate(new Vector3(102, 5, 3), 9, 0).Position;
            Equal(floor.x, 102f);
            Near(floor.y, 2, 0.01);
        }
    }

    public static void ABakeRunsOnASchedulerAndReportsProgress()
    {
        int tasks = 0;
        using (var jobs = new Jobs(batch => { tasks += batch.Count; Parallel.For(0, batch.Count, batch.Run); }))
        using (var game = new Game())
        {
            double last = 0;
            BakeSettings fine = BakeSettings.Defaults;
            GC.Collect();
            using (Navmesh alone = Navmesh.Bake(game.Level))
            using (Navmesh shared = Navmesh.Bake(game.Level, fine, jobs, done => { last = done; return true; }))
            {
                Equal(shared.Save().SequenceEqual(alone.Save()), true);
            }
            Equal(tasks > 0, true);
            Near(last, 1, 1e-6);
            WendException stopped = Throws<WendException>(() => Navmesh.Bake(game.Level, fine, jobs, done => false));
            Equal(stopped.Status, Status.Cancelled);
            Func<double, bool> broken = done => { throw new TimeoutException(); };
            Throws<TimeoutException>(() => Navmesh.Bake(game.Level, fine, jobs, broken));
        }
    }

    sealed class CountingAllocator : IAllocator
    {
        readonly Dictionary<IntPtr, IntPtr> starts = new Dictionary<IntPtr, IntPtr>();
        public long Held;

        public IntPtr Allocate(long size, int alignment)
        {
            IntPtr start = Marshal.AllocHGlobal((int)size + alignment);
            IntPtr memory = start + (int)(-start.ToInt64() & (alignment - 1));
            starts.Add(memory, start);
            Held += size;
            return memory;
        }

        public void Release(IntPtr memory, long size)
        {
            Marshal.FreeHGlobal(starts[memory]);
            starts.Remove(memory);
            Held -= size;
        }
    }

    public static void DisposingGivesAllMemoryBack()
    {
        var allocator = new CountingAllocator();
        Library.SetAllocator(allocator);
        using (new Game()) Equal(allocator.Held > 10000, true);
        Equal(allocator.Held, 0L);
        Library.SetAllocator(null);
    }
}
