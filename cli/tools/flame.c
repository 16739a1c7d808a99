#include "cli/tools/flame.h"

#include "cli/tools/formatting.h"

#include <inttypes.h>
#include <string.h>

static void write_folded_name(FILE *out, const char *name) {
    for (; *name; ++name) fputc(*name == ';' || (unsigned char)*name < ' ' ? '_' : *name, out);
}

void write_folded_stacks(FILE *out, const StackTree *tree) {
    LIST(size_t) path = {0};
    for (size_t i = 1; i < tree->count; ++i) {
        if (!tree->items[i].self_steps) continue;
        for (size_t node = i; node; node = tree->items[node].parent) list_add(&path, node);
        while (path.count) {
            write_folded_name(out, tree->items[path.items[--path.count]].name);
            fputc(path.count ? ';' : ' ', out);
        }
        fprintf(out, "%" PRIu64 "\n", tree->items[i].self_steps);
    }
    list_free(&path);
}

enum { IMAGE_WIDTH = 1200, MARGIN = 10, HEADING_HEIGHT = 56, ROW_HEIGHT = 18, LABEL_INSET = 3 };
static const double min_box_width = 0.3, character_width = 7.3;

/* `start`, `width` and `next_child` are in steps. */
typedef struct Box {
    uint64_t start, width, next_child;
    size_t depth;
} Box;

static Box *lay_out_boxes(const StackTree *tree) {
    Box *boxes = CHECK_ALLOC(calloc(tree->count, sizeof *boxes));
    for (size_t i = tree->count; i-- > 0;) {
        boxes[i].width += tree->items[i].self_steps;
        if (i) boxes[tree->items[i].parent].width += boxes[i].width;
    }
    for (size_t i = 1; i < tree->count; ++i) {
        Box *parent = &boxes[tree->items[i].parent];
        boxes[i].start = boxes[i].next_child = parent->next_child;
        boxes[i].depth = parent->depth + 1;
        parent->next_child += boxes[i].width;
    }
    return boxes;
}

/* Writes at most `max_length` characters of `text`, escaped. Truncated text ends in two dots. */
static void write_xml(FILE *out, const char *text, size_t max_length) {
    OutputBuffer escaped;
    write_text(output_buffer_open(&escaped), text);
    output_buffer_close(&escaped);
    size_t count = 0, written = 0;
    for (const char *cursor = escaped.bytes; *cursor; ++cursor) count += (*cursor & 0xc0) != 0x80;
    for (const char *cursor = escaped.bytes; *cursor; ++cursor) {
        written += (*cursor & 0xc0) != 0x80;
        if (count > max_length && written + 2 > max_length) break;
        if (strchr("<>&", *cursor))
            fputs(*cursor == '<' ? "&lt;" : *cursor == '>' ? "&gt;" : "&amp;", out);
        else
            fputc(*cursor, out);
    }
    if (count > max_length) fputs("..", out);
    free(escaped.bytes);
}

/* The colour is a hash of the function's name: orange in user code, blue in system headers. */
static void write_fill(FILE *out, const StackNode *node) {
    unsigned hash = 0;
    for (const char *cursor = node->name; *cursor; ++cursor)
        hash = hash * 31 + (unsigned char)*cursor;
    unsigned shade = hash * 2654435761U >> 26;
    if (!node->calls)
        fputs("#d9d9d9", out);
    else if (node->is_library)
        fprintf(out, "#%02x%02xf0", 140 + shade / 2, 180 + shade / 2);
    else
        fprintf(out, "#fa%02x%02x", 145 + shade, 80 + shade / 2);
}

/* Drops leading scopes until `name` fits in `max_length`, since the end is the most informative. */
static const char *drop_outer_scopes(const char *name, size_t max_length) {
    for (const char *inner; strlen(name) > max_length && (inner = strstr(name, "::"));)
        name = inner + 2;
    return name;
}

static void write_box(FILE *out, const StackNode *node, const Box *box, double scale, size_t top) {
    double x = MARGIN + (double)box->start * scale, width = (double)box->width * scale;
    fputs("<g><title>", out);
    write_xml(out, node->name, SIZE_MAX);
    fprintf(out, ": %" PRIu64 " steps (%.1f%%)", box->width,
            100 * width / (IMAGE_WIDTH - 2 * MARGIN));
    if (node->calls) fprintf(out, ", %" PRIu64 " call%s", node->calls, node->calls == 1 ? "" : "s");
    fprintf(out,
            "</title><rect x=\"%.1f\" y=\"%zu\" width=\"%.1f\" height=\"%d\" rx=\"2\" "
            "stroke=\"#fff\" stroke-width=\"%.1f\" fill=\"",
            x, top, width, ROW_HEIGHT - 1, width > 2 ? 0.5 : 0);
    write_fill(out, node);
    fputs("\"/>", out);
    double max_length = (width - 2 * LABEL_INSET) / character_width;
    if (max_length >= 3) {
        char *label = CHECK_ALLOC(strdup(node->name));
        if ((double)strlen(label) > max_length && node->calls) drop_template_arguments(label);
        fprintf(out, "<text x=\"%.1f\" y=\"%zu\">", x + LABEL_INSET, top + ROW_HEIGHT - 5);
        write_xml(out, node->calls ? drop_outer_scopes(label, (size_t)max_length) : label,
                  (size_t)max_length);
        fputs("</text>", out);
        free(label);
    }
    fputs("</g>\n", out);
}

void write_flame_graph(FILE *out, const StackTree *tree) {
    Box *boxes = lay_out_boxes(tree);
    double scale = boxes->width ? (IMAGE_WIDTH - 2.0 * MARGIN) / (double)boxes->width : 0;
    size_t max_depth = 0;
    for (size_t i = 0; i < tree->count; ++i)
        if ((double)boxes[i].width * scale >= min_box_width && boxes[i].depth > max_depth)
            max_depth = boxes[i].depth;
    size_t height = HEADING_HEIGHT + (max_depth + 1) * ROW_HEIGHT + MARGIN;
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%zu\" viewBox=\"0 0 "
            "%d %zu\""
            " font-family=\"monospace\" font-size=\"12\">\n<rect width=\"100%%\" height=\"100%%\" "
            "fill=\"#fff\"/>\n"
            "<text x=\"%d\" y=\"24\" font-size=\"16\">Constant evaluation: %" PRIu64
            " steps</text>\n"
            "<text x=\"%d\" y=\"42\" fill=\"#555\">Width is steps. Callees are above their "
            "callers. System headers are blue.</text>\n",
            IMAGE_WIDTH, height, IMAGE_WIDTH, height, MARGIN, boxes->width, MARGIN);
    for (size_t i = 0; i < tree->count; ++i)
        if ((double)boxes[i].width * scale >= min_box_width)
            write_box(out, &tree->items[i], &boxes[i], scale,
                      HEADING_HEIGHT + (max_depth - boxes[i].depth) * ROW_HEIGHT);
    fputs("</svg>\n", out);
    free(boxes);
}
