// Turns bytes into calls on a world, a server and a client, with valid pointers and any numbers.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <voxrt.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PICK(array) (array)[byte(host) % COUNT(array)]
#define SIZED(type, name) type name = {.struct_size = sizeof(type)}
#define TRY(call) succeeds(call, #call)

enum { MOST_CALLS = 64, ROOM = 4096, EDGE = 1 << 25 };

typedef struct {
    const uint8_t *data;
    size_t size;
    vxr_world *own, *served, *mirror;
    vxr_server *server;
    vxr_client *client;
    vxr_runner *runner;
    vxr_storage *storage;
    vxr_job *job;
    vxr_clip *clip;
    uint64_t connection;
} Host;

static int succeeds(vxr_result result, const char *call) {
    if (result == VXR_ERROR_PANIC) {
        fprintf(stderr, "%s: %s\n", call, vxr_last_error());
        abort();
    }
    return result == VXR_OK;
}

static uint8_t byte(Host *host) {
    return host->size ? (host->size--, *host->data++) : 0;
}

static int32_t whole(Host *host) {
    static const int32_t far[] = {EDGE - 1,        EDGE,         -EDGE,     -EDGE - 1,
                                  (EDGE >> 4) - 1, -(EDGE >> 4), INT32_MAX, INT32_MIN};
    uint8_t choice = byte(host);
    return choice < 240 ? choice % 40 - 20 : far[choice % COUNT(far)];
}

static double real(Host *host) {
    static const double odd[] = {EDGE, -EDGE, EDGE - 0.5, 1e-30, 1e30, -0.0, INFINITY, NAN};
    uint8_t choice = byte(host);
    return choice < 240 ? (choice - 64) / 8.0 : odd[choice % COUNT(odd)];
}

static vxr_block_pos cell(Host *host) {
    int32_t x = whole(host), y = whole(host), z = whole(host);
    return (vxr_block_pos){x, y, z};
}

static vxr_vec3 point(Host *host) {
    double x = real(host), y = real(host), z = real(host);
    return (vxr_vec3){x, y, z};
}

// A box of up to 16 cubed.
static vxr_block_box area(Host *host) {
    vxr_block_pos from = cell(host);
    int32_t bits = byte(host);
    return (vxr_block_box){from, {from.x ^ (bits & 15), from.y ^ (bits >> 4), from.z ^ (bits & 7)}};
}

static vxr_input input(Host *host) {
    SIZED(vxr_input, input);
    input.forward = (float)real(host) / 8, input.pitch = (float)real(host) * 8;
    input.has_pitch = 1, input.jump = byte(host) & 1;
    return input;
}

static void edit(Host *host, vxr_world *world) {
    static const char *const names[] = {"", "lamp", "#123456", "mod:ore[a=b]", "slab[top=7]"};
    static const vxr_block stripes[ROOM] = {1, 2, 3, 4, 5, 6, 7};
    uint8_t choice = byte(host);
    vxr_block block = choice >> 4;
    vxr_block_box box = area(host);
    vxr_section_pos section = {box.from.x / 16, box.from.y / 16, box.from.z / 16};
    vxr_blocks *blocks = NULL;
    TRY(vxr_world_blocks(world, &blocks));
    switch (choice & 15) {
    case 0:
        TRY(vxr_world_fill(world, box.from, box.to, block));
        break;
    case 1: {
        vxr_section_data data = {.struct_size = sizeof data, .cells = stripes, .cell_count = ROOM};
        TRY(vxr_world_load_section(world, section, &data));
        break;
    }
    case 2:
        TRY(vxr_world_unload_section(world, section, NULL));
        break;
    case 3:
        vxr_clip_free(host->clip), host->clip = NULL;
        TRY(vxr_world_copy(world, box.from, box.to, &host->clip));
        break;
    case 4:
        TRY(vxr_world_paste(world, host->clip, box.from, 1));
        break;
    case 5:
        TRY(vxr_world_paste(world, host->clip, box.from, 0));
        break;
    case 6:
        TRY(vxr_world_resolve_block(world, PICK(names), &block));
        break;
    case 7:
        TRY(vxr_blocks_add(blocks, PICK(names), &block));
        break;
    case 8:
        TRY(vxr_world_save(world, host->storage));
        break;
    case 9:
        TRY(vxr_world_load(world, host->storage));
        break;
    case 10: {
        int32_t heights[256];
        for (int at = 0; at < 256; at++) heights[at] = at & 1 ? box.from.y : VXR_OPEN_SKY;
        TRY(vxr_world_set_sky_heights(world, (vxr_column_pos){section.x, section.z}, heights, 256));
        break;
    }
    case 11:
        TRY(vxr_world_forget_sky_heights(world, (vxr_column_pos){section.x, section.z}));
        break;
    case 12: {
        vxr_pack pack = {"new",
                         "{\"blocks\": {\"stone\": {\"emission\": 9, \"shape\": \"none\"}}}"};
        TRY(vxr_blocks_load_pack(blocks, &pack, 1, NULL));
        break;
    }
    case 13: {
        uint32_t rgb;
        TRY(vxr_world_fill_biome(world, box.from, box.to, block % 2 ? "swamp" : "mod:glade"));
        TRY(vxr_world_get_tint(world, box.to, block % 5, &rgb));
        break;
    }
    default:
        TRY(vxr_world_set_block(world, box.from, block, NULL));
    }
    vxr_blocks_free(blocks);
}

static void draw(Host *host, vxr_world *world) {
    size_t count = 0;
    vxr_mesh *mesh = NULL;
    vxr_section_pos sections[ROOM];
    vxr_light light[ROOM];
    SIZED(vxr_light_sample, sample);
    vxr_bool is_complete;
    switch (byte(host) % 12) {
    case 0:
        TRY(vxr_world_update(world, NULL));
        break;
    case 1:
        TRY(vxr_world_update_light(world));
        break;
    case 2:
        TRY(vxr_world_remesh(world));
        break;
    case 3:
        if (TRY(vxr_world_take_meshes(world, &mesh, 1, &count)) && count) {
            TRY(vxr_mesh_triangulate(mesh, NULL));
            TRY(vxr_mesh_sort_triangles(mesh, point(host)));
            vxr_mesh_free(mesh);
        }
        break;
    case 4:
        vxr_job_free(host->job), host->job = NULL;
        TRY(vxr_world_take_jobs(world, &host->job, 1, &count));
        break;
    case 5:
        TRY(vxr_runner_run(host->runner, host->job));
        break;
    case 6:
        TRY(vxr_world_finish_job(world, host->job));
        break;
    case 7:
        TRY(vxr_world_read_light(world, area(host), light, ROOM, &is_complete));
        break;
    case 8:
        TRY(vxr_world_sample_light(world, point(host), &sample));
        break;
    case 9:
        TRY(vxr_world_take_wanted(world, sections, 8, &count));
        break;
    case 10:
        TRY(vxr_world_take_unwanted(world, sections, 8, &count));
        break;
    default:
        TRY(vxr_world_visible_sections(world, point(host), 2, NULL, 0, sections, ROOM, &count));
    }
}

static void move(Host *host, vxr_world *world) {
    uint8_t choice = byte(host);
    uint64_t id = choice >> 6;
    vxr_vec3 at = point(host);
    vxr_input keys;
    vxr_body body;
    SIZED(vxr_ray, ray);
    SIZED(vxr_ray_hit, hit);
    TRY(vxr_body_init(&body, sizeof body));
    TRY(vxr_body_set_position(&body, at));
    switch (choice & 7) {
    case 0:
        TRY(vxr_world_add_body(world, &body, &id));
        break;
    case 1:
        TRY(vxr_world_remove_body(world, id));
        break;
    case 2:
        body.velocity = point(host), body.gravity = real(host), body.flying = choice >> 3 & 1;
        TRY(vxr_world_set_body(world, id, &body));
        break;
    case 3:
        keys = input(host), TRY(vxr_world_step(world, id, &keys, NULL));
        break;
    case 4:
        ray.origin = at, ray.direction = point(host), ray.reach = real(host);
        ray.caster = id, ray.bodies = 1;
        TRY(vxr_world_raycast(world, &ray, &hit));
        break;
    case 5:
        TRY(vxr_world_add_viewer(world, at, choice >> 3 & 3, 2, &id));
        break;
    case 6:
        TRY(vxr_world_move_viewer(world, id, at));
        break;
    default:
        TRY(vxr_world_remove_viewer(world, id));
    }
}

static void exchange(Host *host) {
    vxr_message message;
    size_t count = 0;
    vxr_input keys = input(host);
    TRY(vxr_client_frame(host->client, 0.05, &keys, NULL));
    while (TRY(vxr_client_take_messages(host->client, &message, 1, &count)) && count) {
        TRY(vxr_server_receive(host->server, host->connection, message.data, message.size));
    }
    TRY(vxr_server_tick(host->server, NULL));
    while (TRY(vxr_server_take_messages(host->server, host->connection, &message, 1, &count)) &&
           count) {
        TRY(vxr_client_receive(host->client, message.data, message.size));
    }
}

static void play(Host *host) {
    uint8_t choice = byte(host);
    switch (choice & 15) {
    case 0:
        TRY(vxr_server_disconnect(host->server, host->connection, "again"));
        TRY(vxr_server_connect(host->server, &host->connection));
        TRY(vxr_client_connect(host->client));
        break;
    case 1:
        TRY(vxr_client_set_button(host->client, choice >> 6, 1));
        break;
    case 2:
        TRY(vxr_client_set_button(host->client, choice >> 6, 0));
        break;
    case 3:
        TRY(vxr_client_reset_input(host->client));
        break;
    case 4:
        TRY(vxr_client_toggle_flight(host->client));
        break;
    case 5:
        TRY(vxr_client_set_view(host->client, 2, choice >> 6));
        break;
    case 6: {
        vxr_vec3 position = point(host);
        TRY(vxr_server_teleport(host->server, host->connection, &position));
        break;
    }
    case 7:
        TRY(vxr_server_set_mining(host->server, host->connection, real(host)));
        break;
    default:
        exchange(host);
    }
}

static void start(Host *host, const char *json) {
    uint8_t flags = byte(host);
    vxr_blocks *blocks = NULL;
    vxr_pack pack = {"start", json};
    vxr_world_def def;
    vxr_client_def player;
    TRY(vxr_world_def_init(&def, sizeof def));
    def.threads = 1, def.memory_limit = 1 << 22, def.absent = flags & 1;
    def.light = !(flags & 2), def.sky = !(flags & 4), def.coloured_light = flags >> 3 & 1;
    if (flags & 16) def.min_y = -16, def.max_y = 31;
    TRY(vxr_client_def_init(&player, sizeof player));
    int is_ready =
        TRY(vxr_blocks_new(0, &blocks)) && TRY(vxr_blocks_load_pack(blocks, &pack, 1, NULL));
    player.radius = 2, player.world_def = &def, def.blocks = blocks;
    player.predict_edits = flags >> 5 & 1;
    is_ready = is_ready && TRY(vxr_world_new(&def, &host->own)) &&
               TRY(vxr_server_new(NULL, &host->server)) &&
               TRY(vxr_world_new(&def, &host->served)) &&
               TRY(vxr_server_add_world(host->server, "a", host->served, &(vxr_vec3){0}, NULL)) &&
               TRY(vxr_server_connect(host->server, &host->connection)) &&
               TRY(vxr_client_new(&player, "Ada", &host->client)) &&
               TRY(vxr_client_world(host->client, &host->mirror)) &&
               TRY(vxr_client_connect(host->client)) && TRY(vxr_runner_new(&host->runner)) &&
               TRY(vxr_storage_new(NULL, &host->storage));
    succeeds(is_ready ? VXR_OK : VXR_ERROR_PANIC, "the start");
    vxr_blocks_free(blocks);
}

void run_c_calls(const uint8_t *data, size_t size, const char *json) {
    Host host = {.data = data, .size = size};
    start(&host, json);
    for (int calls = 0; host.size && calls < MOST_CALLS; calls++) {
        uint8_t choice = byte(&host);
        vxr_world *worlds[] = {host.own, host.own, host.served, host.mirror};
        vxr_world *world = worlds[choice >> 6];
        switch (choice & 3) {
        case 0:
            edit(&host, world);
            break;
        case 1:
            draw(&host, world);
            break;
        case 2:
            move(&host, world);
            break;
        default:
            play(&host);
        }
    }
    TRY(vxr_world_update(host.own, NULL));
    vxr_job_free(host.job);
    vxr_clip_free(host.clip);
    vxr_storage_free(host.storage);
    vxr_runner_free(host.runner);
    vxr_world_free(host.mirror);
    vxr_world_free(host.served);
    vxr_world_free(host.own);
    vxr_client_free(host.client);
    vxr_server_free(host.server);
}
