using System;
using System.Text;

namespace Wend
{
    /// <summary>A call that the library refused.</summary>
    public sealed class WendException : Exception
    {
        public Status Status { get; }

        internal WendException(Status status, string message) : base(message) { Status = status; }
    }

    public static unsafe partial class Library
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        internal const string Name = "__Internal";
#else
        internal const string Name = "wend";
#endif

        /// <summary>Of the native library.</summary>
        public static Version Version
        {
            get
            {
                int number = (int)Native.wend_version();
                return new Version(number / 1000000, number / 1000 % 1000, number % 1000);
            }
        }

        internal static void Check(Status status)
        {
            if (status != Status.Ok) throw new WendException(status, FromUtf8(Native.wend_last_error()));
        }

        internal static int Within(long index, int count)
        {
            if (index < 0 || index >= count) throw new ArgumentOutOfRangeException(nameof(index));
            return (int)index;
        }

        internal static void SameCount(int first, int other, string name)
        {
            if (first != other) throw new ArgumentException($"It has {other} items, not {first}.", name);
        }

        internal static byte[] ToUtf8(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("The text holds a null character.");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        internal static string FromUtf8(byte* text)
        {
            if (text == null) return "";
            int length = 0;
            while (text[length] != 0) ++length;
            return Encoding.UTF8.GetString(text, length);
        }
    }
}
