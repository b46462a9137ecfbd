#include "tour/hut.hpp"

#include <algorithm>

namespace {

// East, north and up from the middle of the hut's floor.
using Cell = glm::ivec3;

struct Material {
    int key;
    const char *name;
};

constexpr Material PLANKS{GLFW_KEY_1, "oak_planks"};
constexpr Material BRICKS{GLFW_KEY_2, "bricks"};
constexpr Material GLASS{GLFW_KEY_3, "glass"};
constexpr Material DOOR{GLFW_KEY_4, "oak_door"};
constexpr Material TORCH{GLFW_KEY_5, "torch"};

constexpr double FLOOR_HEIGHT = 3_m;
constexpr int HUT_RADIUS = 2;
constexpr Cell DOOR_CELL{0, -2, 0};
constexpr Cell BELOW{0, 0, -1};
constexpr Cell SIDES[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};

// From the ground up, each with north at the top: planks, bricks and glass. The builder stands
// on a pillar in the middle. The door goes in the gap.
constexpr const char *LAYERS[][2 * HUT_RADIUS + 1] = {
    {"bbbbb", "b   b", "b   b", "b   b", "bb bb"}, {"ppgpp", "p   p", "g   g", "p   p", "pg gp"},
    {"ppppp", "p   p", "p   p", "p   p", "ppppp"}, {" pgp ", " b b ", " b b ", " b b ", " pgp "},
    {"  b  ", "  b  ", "     ", "  b  ", "  b  "},
};

Vec3 middle_of_cell(Cell cell) {
    return Vec3(CLEARING, FLOOR_HEIGHT + 0.5_m) + Vec3(cell) * METRE;
}

Vec3 face_between(Cell cell, Cell side) {
    return middle_of_cell(cell) + Vec3(side) * 0.5_m;
}

Vec3 ground_under(Cell cell) {
    return on_ground(middle_of_cell(cell));
}

// It goes by the boxes that the guest has sent for the game's characters.
bool is_solid(const Pilot &pilot, Cell cell) {
    return pilot.game().blocks().overlap(
        {middle_of_cell(cell) - 0.1_m, middle_of_cell(cell) + 0.1_m});
}

// Where to point so that a block goes in a cell: at what is under it, or else at a side in view.
Vec3 support_of(const Pilot &pilot, Cell cell) {
    if (cell.z == 0) return ground_under(cell);
    if (is_solid(pilot, cell + BELOW)) return face_between(cell, BELOW);
    const Vec3 eye = from_c(pilot.game().player().eye);
    const auto is_in_view = [&](Cell side) {
        return is_solid(pilot, cell + side) && dot(face_between(cell, side) - eye, Vec3(side)) > 0;
    };
    const Cell *side = std::ranges::find_if(SIDES, is_in_view);
    expect(side != std::end(SIDES), "a block to build against");
    return face_between(cell, *side);
}

// Clicks on a point, and checks that this gives a cell a state with those words.
void edit(Pilot &pilot, int button, Vec3 point, Cell cell, const std::string &state) {
    const std::string what = state + " at " + std::to_string(cell.x) + ", " +
                             std::to_string(cell.y) + ", " + std::to_string(cell.z) + " of the hut";
    const int earlier_edits = pilot.edits;
    pilot.look_at(point);
    pilot.click(button);
    pilot.wait_until([&] { return pilot.edits > earlier_edits; }, what);
    const bool is_there = distance(pilot.edited_block, middle_of_cell(cell)) < 0.01_m;
    const bool is_that = pilot.edited_state.find(state) != std::string::npos;
    expect(is_there && is_that, what + ", and got " + pilot.edited_state);
}

void place_against(Pilot &pilot, const Material &material, Cell cell, Vec3 support) {
    pilot.tap(material.key);
    edit(pilot, GLFW_MOUSE_BUTTON_RIGHT, support, cell, material.name);
}

void place_block(Pilot &pilot, const Material &material, Cell cell) {
    place_against(pilot, material, cell, support_of(pilot, cell));
    pilot.play_until([&] { return is_solid(pilot, cell); }, "a new block to be solid");
}

// Jumps, and puts a block under its own feet.
void climb_onto(Pilot &pilot, const Material &material, int level) {
    const Game &game = pilot.game();
    const double top = FLOOR_HEIGHT + (level + 1) * METRE;
    pilot.tap(GLFW_KEY_SPACE);
    pilot.play_until([&] { return game.feet().z > top - 0.4_m; }, "to jump");
    place_block(pilot, material, {0, 0, level});
    const auto stands = [&] {
        return game.player_is(VXH_PLAYER_ON_GROUND) && std::abs(game.feet().z - top) < 0.01_m;
    };
    pilot.play_until(stands, "to stand on a block");
}

void build_layer(Pilot &pilot, int level) {
    std::vector<Cell> cells;
    const auto letter_of = [&](Cell cell) {
        return LAYERS[level][HUT_RADIUS - cell.y][HUT_RADIUS + cell.x];
    };
    for (int y = -HUT_RADIUS; y <= HUT_RADIUS; y++) {
        for (int x = -HUT_RADIUS; x <= HUT_RADIUS; x++) {
            if (letter_of({x, y, level}) != ' ') cells.emplace_back(x, y, level);
        }
    }
    // The furthest come first, so that no block hides the place of a later one.
    std::ranges::stable_sort(cells, {}, [](Cell cell) { return -length(Vec2(cell)); });
    for (const Cell cell : cells) {
        const char letter = letter_of(cell);
        place_block(pilot, letter == 'p' ? PLANKS : letter == 'b' ? BRICKS : GLASS, cell);
    }
}

void hang_torch(Pilot &pilot, Cell cell, Cell wall_side) {
    place_against(pilot, TORCH, cell, face_between(cell, wall_side));
}

void light_outside(Pilot &pilot) {
    constexpr Cell NORTH{0, 1, 0};
    hang_torch(pilot, {-1, -3, 2}, NORTH);
    hang_torch(pilot, {1, -3, 2}, NORTH);
    pilot.walk_to(middle_of_cell({4, -4, 0}));
    place_against(pilot, TORCH, {4, -1, 0}, ground_under({4, -1, 0}));
    pilot.step_onto(DOORSTEP);
}

void clear_inside(Pilot &pilot) {
    pilot.step_onto(middle_of_cell({0, -1, 0}));
    for (const int level : {1, 0, 2, 3}) {
        const Cell cell{0, 0, level};
        edit(pilot, GLFW_MOUSE_BUTTON_LEFT, middle_of_cell(cell), cell, "air");
        // The game leaves five ticks between two blocks that are broken.
        pilot.play(5);
    }
    hang_torch(pilot, {0, 1, 2}, {0, 1, 0});
}

} // namespace

void build_hut(Pilot &pilot) {
    pilot.step_onto(CLEARING);
    for (int level = 0; level < int(std::size(LAYERS)); level++) {
        build_layer(pilot, level);
        if (level == 0) place_against(pilot, DOOR, DOOR_CELL, ground_under(DOOR_CELL));
        climb_onto(pilot, BRICKS, level);
    }
    pilot.walk_to(DOORSTEP);
    pilot.play_until([&] { return pilot.game().feet().z < FLOOR_HEIGHT; }, "to jump off the roof");
    pilot.step_onto(DOORSTEP);
    light_outside(pilot);
    edit(pilot, GLFW_MOUSE_BUTTON_RIGHT, middle_of_cell(DOOR_CELL), DOOR_CELL, "open=true");
    clear_inside(pilot);
    pilot.walk_to(DOORSTEP);
}
