using System;
using System.Runtime.InteropServices;
using System.Text;
using static Voxrt.Native;

namespace Voxrt
{
    /// <summary>Gets a mesh's opaque triangles, which hold only until it returns.</summary>
    public delegate void MeshHandler(ulong digest, ReadOnlySpan<float> positions, ReadOnlySpan<uint> indices);

    /// <summary>A world for a Unity or Godot script: plain P/Invoke, with no garbage for a mesh or a step.</summary>
    internal sealed unsafe class World : IDisposable
    {
        private vxr_world* world;
        private readonly uint convention;

        /// <param name="convention">The engine's axes, such as VXR_CONVENTION_UNITY.</param>
        public World(uint convention)
        {
            vxr_world_def def;
            vxr_world* made;
            Check(vxr_world_def_init(&def, (nuint)sizeof(vxr_world_def)));
            def.threads = 0;
            Check(vxr_world_new(&def, &made));
            world = made;
            this.convention = convention;
        }

        public void ImportJava(string path)
        {
            fixed (byte* text = Encoding.UTF8.GetBytes(path + "\0"))
                Check(vxr_world_import(world, null, text, null, 0, null));
        }

        public void Generate(ulong seed, ReadOnlySpan<vxr_section_pos> sections)
        {
            vxr_blocks* blocks = null;
            vxr_terrain* terrain = null;
            try
            {
                Check(vxr_world_blocks(world, &blocks));
                Check(vxr_terrain_new(blocks, seed, 1, &terrain));
                fixed (vxr_section_pos* first = sections)
                    Check(vxr_world_load_terrain(world, terrain, first, (nuint)sections.Length));
            }
            finally
            {
                vxr_terrain_free(terrain);
                vxr_blocks_free(blocks);
            }
        }

        /// <summary>Does a frame's share of light and meshes, and says whether all is done.</summary>
        public bool Update(double seconds, MeshHandler handler)
        {
            uint status;
            Check(vxr_world_update_for(world, seconds, &status));
            for (vxr_mesh* mesh; (mesh = TakeMesh()) != null;)
            {
                try { Show(mesh, handler); }
                finally { vxr_mesh_free(mesh); }
            }
            return status == VXR_UPDATE_DONE;
        }

        public ulong AddPlayer(vxr_vec3 position)
        {
            vxr_body body;
            ulong id;
            Check(vxr_body_init(&body, (nuint)sizeof(vxr_body)));
            body.position = position;
            Check(vxr_world_add_body(world, &body, &id));
            return id;
        }

        /// <summary>Moves a body by one tick, and gives its feet in voxrt's axes.</summary>
        public vxr_vec3 Step(ulong id, vxr_input input)
        {
            var body = new vxr_body { struct_size = (uint)sizeof(vxr_body) };
            input.struct_size = (uint)sizeof(vxr_input);
            Check(vxr_world_step(world, id, &input, null));
            Check(vxr_world_get_body(world, id, &body));
            return body.position;
        }

        public void Dispose()
        {
            vxr_world_free(world);
            world = null;
        }

        private vxr_mesh* TakeMesh()
        {
            vxr_mesh* mesh = null;
            nuint count;
            Check(vxr_world_take_meshes(world, &mesh, 1, &count));
            return mesh;
        }

        private void Show(vxr_mesh* mesh, MeshHandler handler)
        {
            var def = new vxr_triangle_def { struct_size = (uint)sizeof(vxr_triangle_def), convention = convention };
            var opaque = new vxr_triangles { struct_size = (uint)sizeof(vxr_triangles) };
            ulong digest;
            Check(vxr_mesh_digest(mesh, &digest));
            Check(vxr_mesh_triangulate(mesh, &def));
            Check(vxr_mesh_triangles(mesh, VXR_LAYER_OPAQUE, &opaque));
            handler(
                digest,
                new ReadOnlySpan<float>(opaque.positions, (int)opaque.vertex_count * 3),
                new ReadOnlySpan<uint>(opaque.indices, (int)opaque.index_count));
        }

        private static void Check(int result)
        {
            if (result != VXR_OK)
                throw new InvalidOperationException(Marshal.PtrToStringUTF8((IntPtr)vxr_last_error()));
        }
    }
}
