// Links the readers, and with them their own libraries.

#include <fixstep/formats.h>

#include <string.h>

static const char* read_scene(void* text, const char* path, fxs_byte_span* contents) {
    *contents = (fxs_byte_span){text, strlen(text)};
    return strcmp(path, "scene.toml") == 0 ? NULL : "is not there";
}

int main(void) {
    const fxs_files files = {read_scene, "body = [{ position = [1, 2], radius = 1 }]"};
    fxs_simulation* simulation;
    size_t count = 0;
    fxs_create_simulation("scene.toml", &files, NULL, &simulation);
    fxs_simulation_bodies(simulation, NULL, 0, &count);
    fxs_destroy_simulation(simulation);
    return count != 1;
}
