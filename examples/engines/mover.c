/* A whole mover in protocol 2, with nothing but the C library: a box among upright boxes, swept one axis at a time.
 * To put your own code on the bench, keep main() and replace step().
 *
 *   cc -O2 mover.c -o mover -lm && hitbench check --command ./mover
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SKIN 0.001 /* it keeps this far from solids, so that rounding never puts it inside one */

typedef struct { double center[3], size[3]; } Box;

static Box body, *solids;
static size_t solid_count;

/* How much of a move along one axis is free. */
static double free_part(int axis, double wanted) {
    for (const Box *solid = solids; solid < solids + solid_count; solid++) {
        double gap[3];
        for (int k = 0; k < 3; k++)
            gap[k] = fabs(solid->center[k] - body.center[k]) - (solid->size[k] + body.size[k]) / 2;
        int is_ahead = (solid->center[axis] - body.center[axis]) * wanted > 0;
        if (is_ahead && gap[(axis + 1) % 3] < -SKIN / 2 && gap[(axis + 2) % 3] < -SKIN / 2)
            wanted = copysign(fmin(fabs(wanted), fmax(0, gap[axis] - SKIN)), wanted);
    }
    return wanted;
}

/* One frame. Returns whether the body is on the ground. */
static int step(double velocity[3], const double gravity[3], double dt) {
    int grounded = 0;
    for (int k = 0; k < 3; k++) {
        int axis = (int[]){0, 2, 1}[k];
        double wanted = (velocity[axis] += gravity[axis] * dt) * dt, made = free_part(axis, wanted);
        body.center[axis] += made;
        if (made != wanted) {
            grounded |= wanted * gravity[axis] > 0;
            velocity[axis] = 0;
        }
    }
    return grounded;
}

/* Reads the numbers that follow the next `key`, and returns where they end, or NULL if there is no such key.
 * That is all the JSON that these messages need. */
static char *numbers(char *text, const char *key, double *values, int count) {
    text = strstr(text, key);
    for (int k = 0; text && k < count; k++)
        values[k] = strtod(text + strcspn(text, "-0123456789"), &text);
    return text;
}

static void *resized(void *memory, size_t bytes) {
    if (!(memory = realloc(memory, bytes))) abort();
    return memory;
}

/* Of any length: a world is one line. NULL once the input has ended. */
static char *read_line(void) {
    static char *line;
    static size_t room;
    size_t length = 0;
    do {
        if (room - length < 2) line = resized(line, room = 2 * room + 4096);
        if (!fgets(line + length, (int)(room - length), stdin)) return NULL;
        length += strlen(line + length);
    } while (line[length - 1] != '\n');
    return line;
}

int main(void) {
    for (char *line; (line = read_line()); fflush(stdout)) {
        double id = 0, dt, velocity[3], gravity[3];
        char *world = strstr(line, "\"world\":"), *start = strstr(line, "\"body\":");
        numbers(line, "\"id\":", &id, 1);
        printf("{\"id\": %.0f", id);
        if (strstr(line, "\"hello\":")) {
            printf(", \"protocol\": 2, \"name\": \"C template\", \"allow\": \"skin=%g\"", SKIN);
            printf(", \"bodies\": [\"box\"], \"solids\": [\"box\"]");
        } else if (world && start) {
            numbers(start, "\"size\":", body.size, 3);
            numbers(start, "\"position\":", body.center, 3);
            solid_count = 0;
            for (Box box; (world = numbers(world, "\"center\":", box.center, 3)); solids[solid_count++] = box) {
                world = numbers(world, "\"size\":", box.size, 3);
                solids = resized(solids, (solid_count + 1) * sizeof box);
            }
        } else if (numbers(line, "\"dt\":", &dt, 1)) {
            numbers(line, "\"velocity\":", velocity, 3);
            numbers(line, "\"gravity\":", gravity, 3);
            int grounded = step(velocity, gravity, dt);
            printf(", \"position\": [%.17g, %.17g, %.17g]", body.center[0], body.center[1], body.center[2]);
            printf(", \"velocity\": [%.17g, %.17g, %.17g]", velocity[0], velocity[1], velocity[2]);
            printf(", \"grounded\": %s", grounded ? "true" : "false");
        }
        puts("}");
    }
    return 0;
}
