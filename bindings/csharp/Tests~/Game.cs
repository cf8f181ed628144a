using System;
using Wend;

/// <summary>A floor of 20 by 10 metres with a crowd, 2D ground with a gap at x = 4, and a flock.</summary>
sealed class Game : IDisposable
{
    public const int Crowd = 8;

    public readonly Level Level = new Level();
    public readonly Level2 Level2 = new Level2(1);
    public readonly World World;
    public readonly World2 World2 = new World2();
    public readonly Pathfinder Pathfinder;
    public readonly Pathfinder2 Pathfinder2;
    public readonly Steering Steering;
    public readonly AgentId[] Walkers = new AgentId[Crowd];
    public readonly PerceptId[] Birds = new PerceptId[Crowd];
    public readonly AgentId Runner;
    public readonly ProfileId Flock;

    public static BakeSettings Coarse
    {
        get
        {
            BakeSettings settings = BakeSettings.FromPreset(Preset.Indoor);
            settings.CellSize = 0.25;
            return settings;
        }
    }

    public Game(Jobs jobs = null)
    {
        Level.AddMesh(new float[] { 0, 0, 0, 0, 0, 10, 20, 0, 10, 20, 0, 0 }, new uint[] { 0, 1, 2, 0, 2, 3 });
        World = new World(jobs: jobs);
        using (Navmesh navmesh = Navmesh.Bake(Level, Coarse, jobs)) World.AddNavmesh(navmesh);
        Pathfinder = new Pathfinder(World);

        Level2.AddTiles(new byte[] { 1, 1, 1, 1, Constants.TileEmpty, 1, 1, 1, 1 }, 9, new Vec2(0, -1));
        using (Navmesh2 navmesh = Navmesh2.Bake(Level2)) World2.AddNavmesh(navmesh);
        World2.GenerateJumps();
        Runner = World2.AddAgent(new Vec2(1, 0));
        Pathfinder2 = new Pathfinder2(World2);

        Steering = new Steering(SteeringSpace.XYZ, jobs: jobs);
        using (var profile = new Profile(Style.Flock)) Flock = Steering.AddProfile(profile);
        AgentSettings walker = AgentSettings.Defaults;
        walker.Crowd = true;
        for (int i = 0; i < Crowd; ++i)
        {
            Walkers[i] = World.AddAgent(new Vec3(2, 0, 1 + i), walker);
            Birds[i] = Steering.AddAgent(Flock, new Vec3(2 * i, 0, 0));
        }
    }

    public void Dispose()
    {
        foreach (var handle in new IDisposable[] { Level, Level2, World, World2, Pathfinder, Pathfinder2, Steering })
        {
            handle.Dispose();
        }
    }
}
