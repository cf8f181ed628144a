using System;
using Wend;

static partial class Tests
{
    static readonly Vec3[] goals = new Vec3[Game.Crowd];
    static readonly AgentState[] walkers = new AgentState[Game.Crowd];
    static readonly PerceptState[] birds = new PerceptState[Game.Crowd];
    static int arrivals;
    static object kept;

    static void Frame(Game game, int frame)
    {
        bool outward = frame / 200 % 2 == 0;
        for (int i = 0; i < goals.Length; ++i) goals[i] = new Vec3(outward ? 12 : 2, 0, 1 + i);
        if (frame % 200 == 0)
        {
            game.World.GoTo(game.Walkers, goals, GoalSettings.Defaults);
            game.World2.GoTo(game.Runner, new Vec2(outward ? 8 : 1, 0));
        }
        foreach (AgentEvent happened in game.World.Step(0.05).Items)
        {
            if (happened.Kind == EventKind.Arrived && happened.Agent == game.Walkers[0]) ++arrivals;
        }
        foreach (AgentEvent happened in game.World2.Step(0.05).Items)
        {
            if (happened.Kind == EventKind.Arrived) ++arrivals;
        }
        game.World.GetAgents(game.Walkers, walkers);
        PathSettings settings = PathSettings.Defaults;
        settings.SetCost(3, 2);
        foreach (Vec3 point in game.Pathfinder.Find(walkers[0].Position, goals[1], settings).Points)
        {
            game.World.LineOfSight(point, game.World.Raycast(point, goals[2]).Place.Position, 1);
        }
        game.Pathfinder2.Find(game.World2.GetAgents(game.Runner).Position, new Vec2(2, 0));
        game.Steering.GoTo(game.Birds, goals);
        game.Steering.Step(0.05);
        game.Steering.GetStates(game.Birds, birds);
    }

    static long Garbage(Action work)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        work();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    public static void FramesMakeNoGarbage()
    {
        Equal(Garbage(() => kept = new byte[1]) > 0 && kept != null, true);  // The measure sees even one small object.
        int batches = 0;
        using (var jobs = new Jobs(batch => { ++batches; for (int i = 0; i < batch.Count; ++i) batch.Run(i); }))
        using (var game = new Game(jobs))
        {
            for (int i = 0; i < 1000; ++i) game.Steering.AddAgent(game.Flock, new Vec3(i % 10 * 9, i / 10 * 9, 500));
            for (int frame = 0; frame < 200; ++frame) Frame(game, frame);
            arrivals = batches = 0;
            Equal(Garbage(() => { for (int frame = 200; frame < 1200; ++frame) Frame(game, frame); }), 0L);
            Equal(arrivals, 10);
            Equal(batches > 0, true);
        }
    }
}
