#if UNITY_2019_4_OR_NEWER
using UnityEngine;

// No axis is flipped: Wend works in Unity's coordinates as they are.
namespace Wend
{
    public partial struct Vec2
    {
        public static implicit operator Vec2(Vector2 v) => new Vec2(v.x, v.y);
        public static implicit operator Vector2(Vec2 v) => new Vector2((float)v.X, (float)v.Y);
    }

    public partial struct Vec3
    {
        public static implicit operator Vec3(Vector3 v) => new Vec3(v.x, v.y, v.z);
        public static implicit operator Vector3(Vec3 v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);
    }

    public sealed partial class Level
    {
        /// <summary>Adds a mesh's <c>vertices</c> and <c>triangles</c>, with its <c>localToWorldMatrix</c>.</summary>
        public void AddMesh(Vector3[] vertices, int[] triangles, Matrix4x4 matrix)
        {
            var coordinates = new float[3 * vertices.Length];
            for (int i = 0; i < coordinates.Length; ++i) coordinates[i] = vertices[i / 3][i % 3];
            MeshSettings settings = MeshSettings.Defaults;
            for (int i = 0; i < 16; ++i) settings.SetMatrix(i, matrix[i]);
            AddMesh(coordinates, System.Array.ConvertAll(triangles, index => (uint)index), settings: settings);
        }
    }
}
#endif
