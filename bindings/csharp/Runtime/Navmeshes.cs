namespace Wend
{
    public unsafe partial struct BakeSettings
    {
        /// <summary>As the defaults, for another kind of level.</summary>
        public static BakeSettings FromPreset(Preset preset)
        {
            BakeSettings made;
            Library.Check(Native.wend_bake_settings_preset(&made, (uint)sizeof(BakeSettings), preset));
            return made;
        }
    }

    public sealed partial class Navmesh
    {
        /// <summary>The bytes of a .wend file.</summary>
        public byte[] Save()
        {
            var bytes = new byte[Save(default(Slice<byte>))];
            Save(bytes);
            return bytes;
        }
    }

    public sealed partial class Navmesh2
    {
        /// <summary>The bytes of a .wend file.</summary>
        public byte[] Save()
        {
            var bytes = new byte[Save(default(Slice<byte>))];
            Save(bytes);
            return bytes;
        }
    }
}
