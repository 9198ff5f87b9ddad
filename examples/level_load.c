/* Builds nodes in memory as a port in C would at level load, and walks them to find where the player stands. */
#include <cleave/cleave.h>
#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { blocks = 1, two_sided = 4 };

/* A room, and to its east a raised alcove. A port would fill these arrays from its own. */
static const cleave_vertex vertices[] = {{0, 0},    {0, 256}, {256, 256}, {256, 192},
                                         {256, 64}, {256, 0}, {384, 192}, {384, 64}};
static const cleave_sector sectors[] = {{.floor = 0, .ceiling = 128}, {.floor = 24, .ceiling = 128}};
static const cleave_side sides[] = {{.sector = 0}, {.sector = 1}};
static const cleave_line lines[] = {
    {.v1 = 3, .v2 = 4, .front = 0, .back = 1, .flags = two_sided},
    {.v1 = 4, .v2 = 5, .front = 0, .back = CLEAVE_NONE, .flags = blocks},
    {.v1 = 5, .v2 = 0, .front = 0, .back = CLEAVE_NONE, .flags = blocks},
    {.v1 = 0, .v2 = 1, .front = 0, .back = CLEAVE_NONE, .flags = blocks},
    {.v1 = 1, .v2 = 2, .front = 0, .back = CLEAVE_NONE, .flags = blocks},
    {.v1 = 2, .v2 = 3, .front = 0, .back = CLEAVE_NONE, .flags = blocks},
    {.v1 = 3, .v2 = 6, .front = 1, .back = CLEAVE_NONE, .flags = blocks},
    {.v1 = 6, .v2 = 7, .front = 1, .back = CLEAVE_NONE, .flags = blocks},
    {.v1 = 7, .v2 = 4, .front = 1, .back = CLEAVE_NONE, .flags = blocks},
};

static const cleave_subsector* subsector_at(const cleave_nodes* tree, double x, double y) {
    uint32_t child = tree->root;
    while (!(child & CLEAVE_SUBSECTOR)) {
        const cleave_node* node = &tree->nodes[child];
        const int is_right = (y - node->y) * node->dx < (x - node->x) * node->dy;
        child = node->children[is_right ? 0 : 1];
    }
    return &tree->subsectors[child & ~CLEAVE_SUBSECTOR];
}

/* A port would draw its loading bar here, and return 1 if the player has pressed Escape. */
static int show_progress(double fraction, void* user) {
    *(double*)user = fraction;
    return 0;
}

int main(void) {
    const cleave_map_data level = {.vertices = vertices,
                                   .vertex_count = COUNT(vertices),
                                   .lines = lines,
                                   .line_count = COUNT(lines),
                                   .sides = sides,
                                   .side_count = COUNT(sides),
                                   .sectors = sectors,
                                   .sector_count = COUNT(sectors),
                                   .game = CLEAVE_DOOM2};
    double done = 0;
    const cleave_control control = {.progress = show_progress, .user = &done};
    cleave_error* error = NULL;

    cleave_map* map = cleave_make_map(&level, &error);
    cleave_result* built = map ? cleave_call("build_nodes", map, NULL, "{\"minisegs\": true}", &control, &error) : NULL;
    cleave_free(map);
    if (!built) {
        fprintf(stderr, "%s\n", error->text);
        cleave_free(error);
        return 1;
    }

    const cleave_nodes* tree = cleave_get_nodes(built);
    const uint32_t sector = subsector_at(tree, 320, 128)->sector;
    printf("%.0f%%: %u segs in %u subsectors\n", 100 * done, (unsigned)tree->seg_count,
           (unsigned)tree->subsector_count);
    printf("The player is in sector %u, on a floor at %g\n", (unsigned)sector, sectors[sector].floor);
    cleave_free(built);
    return 0;
}
