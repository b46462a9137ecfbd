// Loads a world, lights it, meshes it and walks in it. The world is generated, unless the path of
// a Java world is given.
using System;
using System.Linq;
using Voxrt;

using var world = new World(Native.VXR_CONVENTION_UNITY);
if (args.Length > 0)
{
    world.ImportJava(args[0]);
}
else
{
    var sections =
        from x in Enumerable.Range(-4, 8)
        from z in Enumerable.Range(-4, 8)
        from y in Enumerable.Range(-4, 24)
        select new vxr_section_pos { x = x, y = y, z = z };
    world.Generate(7, sections.ToArray());
}

ulong hash = 0;
long triangles = 0;
// Here a script would fill its engine's mesh.
MeshHandler handler = (digest, positions, indices) =>
{
    hash += digest;
    triangles += indices.Length / 3;
};
while (!world.Update(0.004, handler)) { }
Console.WriteLine($"mesh_hash {hash:x16}\nopaque_triangles {triangles}");

var feet = new vxr_vec3 { x = 8.5, y = 120, z = 8.5 };
var player = world.AddPlayer(feet);
for (var tick = 0; tick < 200; tick++)
{
    feet = world.Step(player, new vxr_input { forward = 1, sprint = 1, jump = 1, yaw = 20, has_yaw = 1 });
}
Console.WriteLine($"position {feet.x:F9} {feet.y:F9} {feet.z:F9}");
