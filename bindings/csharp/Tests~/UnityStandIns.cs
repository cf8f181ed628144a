// Enough of Unity's types to compile and run UnityVectors.cs without Unity.
namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public float this[int axis] => axis == 0 ? x : axis == 1 ? y : z;
    }

    public struct Matrix4x4
    {
        public float[] columns;
        public float this[int index] => columns[index];
    }
}
