import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Loads a world, lights it, meshes it and walks in it, on Java 22 or later. The world is generated,
 * unless the path of a Java world is given.
 */
public final class Walk implements AutoCloseable {
    private final Arena arena = Arena.ofConfined();
    /** Receives a number or an owner. */
    private final MemorySegment out = arena.allocate(JAVA_LONG);
    private final MemorySegment world;

    Walk() {
        Voxrt.call(Voxrt.worldNew, NULL, out);
        world = Voxrt.own(arena, out, Voxrt.worldFree);
    }

    void load(String path) {
        Voxrt.call(Voxrt.worldImport, world, NULL, arena.allocateFrom(path), NULL, 0L, NULL);
    }

    void generate() {
        Voxrt.call(Voxrt.worldBlocks, world, out);
        Voxrt.call(Voxrt.terrainNew, Voxrt.own(arena, out, Voxrt.blocksFree), 7L, 1, out);
        var terrain = Voxrt.own(arena, out, Voxrt.terrainFree);
        int[] sections = IntStream.range(-4, 4)
            .flatMap(x -> IntStream.range(-4, 4)
                .flatMap(z -> IntStream.range(-4, 20).flatMap(y -> IntStream.of(x, y, z))))
            .toArray();
        Voxrt.call(Voxrt.worldLoadTerrain, world, terrain, arena.allocateFrom(JAVA_INT, sections), sections.length / 3);
    }

    private boolean takeMesh(MemorySegment taken) {
        Voxrt.call(Voxrt.worldTakeMeshes, world, taken, 1, out);
        return out.get(JAVA_LONG, 0) > 0;
    }

    void lightAndMesh() {
        MemorySegment status = arena.allocate(JAVA_INT), taken = arena.allocate(ADDRESS);
        var opaque = Voxrt.sized(arena, Voxrt.TRIANGLES);
        long hash = 0, triangles = 0;
        do {
            Voxrt.call(Voxrt.worldUpdate, world, status);
            while (takeMesh(taken)) {
                try (var life = Arena.ofConfined()) {
                    var mesh = Voxrt.own(life, taken, Voxrt.meshFree);
                    Voxrt.call(Voxrt.meshTriangles, mesh, Voxrt.LAYER_OPAQUE, opaque);
                    Voxrt.call(Voxrt.meshDigest, mesh, out);
                    hash += out.get(JAVA_LONG, 0);
                    triangles += opaque.get(JAVA_INT, Voxrt.at(Voxrt.TRIANGLES, "index_count")) / 3;
                }
            }
        } while (status.get(JAVA_INT, 0) != Voxrt.UPDATE_DONE);
        System.out.printf(Locale.ROOT, "mesh_hash %016x%nopaque_triangles %d%n", hash, triangles);
    }

    void walk() {
        var body = Voxrt.sized(arena, Voxrt.BODY);
        var position = body.asSlice(Voxrt.at(Voxrt.BODY, "x"));
        position.copyFrom(MemorySegment.ofArray(new double[] {8.5, 120, 8.5}));
        Voxrt.call(Voxrt.worldAddBody, world, body, out);
        long player = out.get(JAVA_LONG, 0);

        var input = Voxrt.sized(arena, Voxrt.INPUT);
        input.set(JAVA_FLOAT, Voxrt.at(Voxrt.INPUT, "forward"), 1);
        input.set(JAVA_FLOAT, Voxrt.at(Voxrt.INPUT, "yaw"), 20);
        for (var flag : new String[] {"has_yaw", "jump", "sprint"}) {
            input.set(JAVA_BOOLEAN, Voxrt.at(Voxrt.INPUT, flag), true);
        }
        for (int tick = 0; tick < 200; tick++) {
            Voxrt.call(Voxrt.worldStep, world, player, input, NULL);
        }
        Voxrt.call(Voxrt.worldGetBody, world, player, body);
        double[] feet = position.toArray(JAVA_DOUBLE);
        System.out.printf(Locale.ROOT, "position %.9f %.9f %.9f%n", feet[0], feet[1], feet[2]);
    }

    @Override
    public void close() {
        arena.close();
    }

    public static void main(String[] arguments) {
        try (var host = new Walk()) {
            if (arguments.length > 0) {
                host.load(arguments[0]);
            } else {
                host.generate();
            }
            host.lightAndMesh();
            host.walk();
        }
    }
}
