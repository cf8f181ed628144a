using System;
using System.Linq;
using System.Reflection;

/// <summary>Runs each public static method of this class. The argument is the output of the C layout program.</summary>
static partial class Tests
{
    static string layoutFile;

    static int Main(string[] arguments)
    {
        layoutFile = arguments[0];
        int failures = 0;
        MethodInfo[] tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
        foreach (MethodInfo test in tests.OrderBy(each => each.Name))
        {
            try
            {
                test.Invoke(null, null);
                Console.WriteLine($"ok     {test.Name}");
            }
            catch (TargetInvocationException thrown)
            {
                Console.WriteLine($"FAILED {test.Name}: {thrown.InnerException}");
                ++failures;
            }
        }
        return failures > 0 ? 1 : 0;
    }

    static void Equal<T>(T value, T wanted)
    {
        if (!Equals(value, wanted)) throw new Exception($"{value} is not {wanted}");
    }

    static void Near(double value, double wanted, double within)
    {
        if (!(Math.Abs(value - wanted) <= within)) throw new Exception($"{value} is not within {within} of {wanted}");
    }

    static T Throws<T>(Action work) where T : Exception
    {
        try
        {
            work();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }
}
