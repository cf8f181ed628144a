// Bakes the level that it is given, and prints a path across it.
using System;
using Wend;

static class FirstPath
{
    static int Main(string[] arguments)
    {
        using (var level = new Level())
        using (var world = new World())
        using (var pathfinder = new Pathfinder(world))
        {
            level.AddFile(arguments[0]);
            using (Navmesh navmesh = Navmesh.Bake(level)) world.AddNavmesh(navmesh);
            NavPath path = pathfinder.Find(new Vec3(-7, 0, 13), new Vec3(4, 3, -8));  // In samples/keep.glb.
            Console.WriteLine($"{path.Status} path of {path.Length:F1} m");
            foreach (Vec3 point in path.Points) Console.WriteLine($"{point.X:F2} {point.Y:F2} {point.Z:F2}");
            return path.Status == PathStatus.Complete ? 0 : 1;
        }
    }
}
