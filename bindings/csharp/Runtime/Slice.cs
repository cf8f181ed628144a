using System;

namespace Wend
{
    /// <summary>An array, or a part of one. Wherever a slice is wanted, an array will do.</summary>
    public struct Slice<T>
    {
        internal readonly T[] Array;
        internal readonly int Start;
        internal readonly int Count;

        public Slice(T[] array, int start, int count)
        {
            if (array == null) throw new ArgumentNullException(nameof(array));
            if (start < 0 || count < 0 || count > array.Length - start)
            {
                throw new ArgumentOutOfRangeException(nameof(count));
            }
            Array = array;
            Start = start;
            Count = count;
        }

        public static implicit operator Slice<T>(T[] array) => new Slice<T>(array, 0, array?.Length ?? 0);
    }
}
