import static java.lang.foreign.MemoryLayout.structLayout;
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;

/**
 * The part of voxrt.h that Walk needs; jextract can make the whole. A struct here stops after the
 * last field that is used, since its struct_size tells the library how much of it there is.
 */
final class Voxrt {
    static {
        System.loadLibrary("voxrt");
    }

    static final int UPDATE_DONE = 0, LAYER_OPAQUE = 0;

    private static final MemoryLayout SIZE = JAVA_INT.withName("struct_size");
    private static final MemoryLayout SIZE_T = Linker.nativeLinker().canonicalLayouts().get("size_t");

    static final StructLayout BODY = structLayout(SIZE, JAVA_INT.withName("rules"),
        JAVA_DOUBLE.withName("x"), JAVA_DOUBLE.withName("y"), JAVA_DOUBLE.withName("z"));
    static final StructLayout INPUT = structLayout(SIZE,
        JAVA_FLOAT.withName("forward"), JAVA_FLOAT.withName("strafe"),
        JAVA_FLOAT.withName("yaw"), JAVA_BOOLEAN.withName("has_yaw"),
        JAVA_BOOLEAN.withName("jump"), JAVA_BOOLEAN.withName("sneak"), JAVA_BOOLEAN.withName("sprint"));
    static final StructLayout TRIANGLES =
        structLayout(SIZE, JAVA_INT.withName("vertex_count"), JAVA_INT.withName("index_count"));

    static final MethodHandle
        worldNew = fallible("vxr_world_new", ADDRESS, ADDRESS),
        worldBlocks = fallible("vxr_world_blocks", ADDRESS, ADDRESS),
        worldImport = fallible("vxr_world_import", ADDRESS, ADDRESS, ADDRESS, ADDRESS, SIZE_T, ADDRESS),
        worldLoadTerrain = fallible("vxr_world_load_terrain", ADDRESS, ADDRESS, ADDRESS, SIZE_T),
        worldUpdate = fallible("vxr_world_update", ADDRESS, ADDRESS),
        worldTakeMeshes = fallible("vxr_world_take_meshes", ADDRESS, ADDRESS, SIZE_T, ADDRESS),
        worldAddBody = fallible("vxr_world_add_body", ADDRESS, ADDRESS, ADDRESS),
        worldGetBody = fallible("vxr_world_get_body", ADDRESS, JAVA_LONG, ADDRESS),
        worldStep = fallible("vxr_world_step", ADDRESS, JAVA_LONG, ADDRESS, ADDRESS),
        terrainNew = fallible("vxr_terrain_new", ADDRESS, JAVA_LONG, JAVA_INT, ADDRESS),
        meshDigest = fallible("vxr_mesh_digest", ADDRESS, ADDRESS),
        meshTriangles = fallible("vxr_mesh_triangles", ADDRESS, JAVA_INT, ADDRESS),
        worldFree = find("vxr_world_free", FunctionDescriptor.ofVoid(ADDRESS)),
        blocksFree = find("vxr_blocks_free", FunctionDescriptor.ofVoid(ADDRESS)),
        terrainFree = find("vxr_terrain_free", FunctionDescriptor.ofVoid(ADDRESS)),
        meshFree = find("vxr_mesh_free", FunctionDescriptor.ofVoid(ADDRESS)),
        lastError = find("vxr_last_error", FunctionDescriptor.of(ADDRESS));

    private static MethodHandle find(String name, FunctionDescriptor type) {
        return Linker.nativeLinker().downcallHandle(SymbolLookup.loaderLookup().find(name).orElseThrow(), type);
    }

    private static MethodHandle fallible(String name, MemoryLayout... arguments) {
        return find(name, FunctionDescriptor.of(JAVA_INT, arguments));
    }

    private static Object invoke(MethodHandle function, Object... arguments) {
        try {
            return function.invokeWithArguments(arguments);
        } catch (Throwable cause) {
            throw new IllegalArgumentException(cause);
        }
    }

    /** Calls a function, and throws if it fails. In a hot loop, use invokeExact instead. */
    static void call(MethodHandle function, Object... arguments) {
        if ((int) invoke(function, arguments) != 0) {
            var message = (MemorySegment) invoke(lastError);
            throw new IllegalStateException(message.reinterpret(Long.MAX_VALUE).getString(0));
        }
    }

    /** The owner that a call has put in `out`, which is freed when the arena closes. */
    static MemorySegment own(Arena arena, MemorySegment out, MethodHandle free) {
        return out.get(ADDRESS, 0).reinterpret(arena, owner -> invoke(free, owner));
    }

    static MemorySegment sized(Arena arena, StructLayout layout) {
        var record = arena.allocate(layout);
        record.set(JAVA_INT, 0, (int) layout.byteSize());
        return record;
    }

    static long at(StructLayout layout, String field) {
        return layout.byteOffset(MemoryLayout.PathElement.groupElement(field));
    }
}
