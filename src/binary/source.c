#include "binary/source.h"

#include <string.h>

// All threads together must stay within the 64 descriptors that a process starts with room for:
// Linux stops every thread for 10 ms or more each time it makes more room.
enum { MOST_OPEN_FILES = 4 };

typedef struct {
    OpenFiles *files;
    const char *path;
    File file;
    bool is_open;
} LazyFile;

struct OpenFiles {
    Arena *arena;
    const Host *host;
    LazyFile *ring[MOST_OPEN_FILES];
    size_t next;
};

static void close_lazy_file(LazyFile *lazy) {
    if (!lazy)
        return;
    file_close(&lazy->file);
    lazy->is_open = false;
}

static void close_all(void *resource) {
    OpenFiles *files = resource;
    for (size_t index = 0; index < MOST_OPEN_FILES; index++)
        close_lazy_file(files->ring[index]);
}

OpenFiles *open_files_new(Arena *arena, const Host *host) {
    OpenFiles *files = NEW(arena, OpenFiles);
    files->arena = arena;
    files->host = host;
    arena_defer(arena, close_all, files);
    return files;
}

static bool read_file(void *state, uint64_t offset, void *bytes, size_t count) {
    LazyFile *lazy = state;
    if (!lazy->is_open) {
        OpenFiles *files = lazy->files;
        if (!host_open(files->host, lazy->path, &lazy->file, NULL))
            return false;
        lazy->is_open = true;
        close_lazy_file(files->ring[files->next]);
        files->ring[files->next] = lazy;
        files->next = (files->next + 1) % MOST_OPEN_FILES;
    }
    return file_read_at(&lazy->file, offset, bytes, count);
}

ByteSource source_of_file(OpenFiles *files, const char *path, uint64_t size) {
    LazyFile *lazy = NEW(files->arena, LazyFile);
    *lazy = (LazyFile){.files = files, .path = path};
    return (ByteSource){size, read_file, lazy};
}

typedef struct {
    const ByteSource *whole;
    uint64_t offset;
} Part;

static bool read_part(void *state, uint64_t offset, void *bytes, size_t count) {
    const Part *part = state;
    return source_read(part->whole, part->offset + offset, bytes, count);
}

ByteSource source_of_part(Arena *arena, const ByteSource *whole, uint64_t offset, uint64_t size) {
    Part *part = NEW(arena, Part);
    *part = (Part){whole, offset};
    return (ByteSource){size, read_part, part};
}

bool source_holds(const ByteSource *source, uint64_t offset, uint64_t count) {
    return offset <= source->size && count <= source->size - offset;
}

bool source_read(const ByteSource *source, uint64_t offset, void *bytes, size_t count) {
    return source_holds(source, offset, count) &&
           (!count || source->read(source->state, offset, bytes, count));
}

uint8_t *source_load(Arena *arena, const ByteSource *source, uint64_t offset, uint64_t count) {
    if (count > SOURCE_LOAD_LIMIT || !source_holds(source, offset, count))
        return NULL;
    uint8_t *bytes = arena_alloc(arena, count + 1, 1);
    return source_read(source, offset, bytes, count) ? bytes : NULL;
}

const uint8_t *reader_at(Reader *reader, uint64_t offset, size_t count) {
    if (count > READER_WINDOW || !source_holds(reader->source, offset, count))
        return NULL;
    if (offset < reader->start || offset + count > reader->start + reader->length) {
        uint64_t left = reader->source->size - offset;
        reader->start = offset;
        reader->length = left < READER_WINDOW ? left : READER_WINDOW;
        if (!source_read(reader->source, offset, reader->window, reader->length)) {
            reader->length = 0;
            return NULL;
        }
    }
    return reader->window + (offset - reader->start);
}

size_t reader_some(Reader *reader, uint64_t offset, const uint8_t **bytes) {
    *bytes = reader_at(reader, offset, 1);
    return *bytes ? reader->start + reader->length - offset : 0;
}

const char *reader_text(Arena *arena, Reader *reader, uint64_t offset, size_t limit) {
    for (size_t length = 0; length <= limit;) {
        const uint8_t *bytes;
        size_t count = reader_some(reader, offset + length, &bytes);
        if (!count)
            break;
        const uint8_t *end = memchr(bytes, 0, count);
        if (!end) {
            length += count;
            continue;
        }
        size_t total = length + (size_t)(end - bytes);
        if (total > limit)
            break;
        if (!length)
            return str_copy_bytes(arena, (const char *)bytes, total);
        return (const char *)source_load(arena, reader->source, offset, total);
    }
    return NULL;
}
