#include "view/json_parts.h"

#include "model/plane.h"
#include "view/json.h"

void json_open_move(Text *text, const lf_move *move) {
    json_open(text, NULL, '{');
    json_string(text, "rule", move->rule);
    json_string(text, "piece", move->piece);
    json_string(text, "from", move->from);
    json_string(text, "to", move->to);
}

void json_men(Text *text, const char *key, const Puzzle *window, const Value *position) {
    json_open(text, key, '[');
    for (Cell cell = 0; cell < window->cell_count; cell++)
        if (position[cell] == MAN)
            json_string(text, NULL, window->cells[cell].name);
    text_add(text, "]");
}
