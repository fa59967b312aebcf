/* The stack of layers. One that is not made yet has a card without a picture. */
#include "views/view.h"

#include "tui/theme.h"

/* These are in cells. */
enum { NARROWEST_CARD = 16, LIST_WIDTH = 24, LOWEST_PICTURE = 4, NARROWEST_MODEL = 40 };

/* How the cards lie. Each has a heading, a picture unless it is one row high, and a gap beside. */
struct cards {
    int columns, rows;
    struct point size;    /* of one card with its gap */
    struct point picture; /* the size of its picture */
    struct point corner;  /* of the first card */
    struct rect model;    /* where the chosen layer is shown large; it may be empty */
};

/* Returns the arrangement that gives the largest pictures within a room. */
static struct cards pack(const struct world *world, struct point room)
{
    struct cards best = {0};
    for (int columns = 1; columns <= MIN(world->layer_count, room.x / NARROWEST_CARD); columns++) {
        int rows = (world->layer_count + columns - 1) / columns;
        struct point most = {(room.x + 1) / columns, room.y / rows};
        struct point picture = thumbnail_size(&world->grid, (struct point){most.x - 1, most.y - 1});
        if (most.y <= LOWEST_PICTURE || picture.x * picture.y < best.picture.x * best.picture.y)
            continue;
        struct point size = {MIN(most.x, MAX(picture.x + 1, LIST_WIDTH)),
                             MIN(most.y, picture.y + 2)};
        best =
            (struct cards){columns, rows, size, picture, .corner.y = (room.y - rows * size.y) / 2};
    }
    return best;
}

/* Returns the cards as a list of headings, scrolled to the chosen one if it is too wide. */
static struct cards list(const struct world *world, int chosen, struct point room)
{
    int columns = MAX(1 + (world->layer_count - 1) / MAX(room.y, 1), 1);
    int rows = MAX(1 + (world->layer_count - 1) / columns, 1);
    int beside_model = (room.x - NARROWEST_MODEL) / columns;
    int width = CLAMP(beside_model >= NARROWEST_CARD ? beside_model : (room.x + 1) / columns,
                      NARROWEST_CARD, LIST_WIDTH);
    int hidden = MAX(chosen / rows + 1 - MAX(room.x / width, 1), 0);
    return (struct cards){columns, rows, {width, 1}, .corner.x = -hidden * width};
}

static struct cards arrange(const struct world *world, int chosen, struct point room)
{
    /* The model gets most of the width, unless the cards would be much smaller for it. */
    room = (struct point){MAX(room.x, 1), MAX(room.y, 1)};
    int side = MAX(LIST_WIDTH, room.x < 120 ? 0 : world->layer_count > 3 ? room.x / 2 : room.x / 4);
    struct cards cards = pack(world, (struct point){side, room.y});
    if (room.x - side < NARROWEST_MODEL || cards.size.y <= room.y / 4)
        cards = pack(world, room);
    if (!cards.columns)
        cards = list(world, chosen, room);
    int width = cards.columns * cards.size.x;
    if (room.x - width >= NARROWEST_MODEL)
        cards.model = (struct rect){width, 0, room.x - width, room.y};
    else if (width <= room.x)
        cards.corner.x = (room.x + 1 - width) / 2;
    return cards;
}

static struct rect card_area(const struct cards *cards, int index)
{
    return (struct rect){cards->corner.x + index / cards->rows * cards->size.x,
                         cards->corner.y + index % cards->rows * cards->size.y, cards->size.x - 1,
                         1 + cards->picture.y};
}

static void draw_heading(const struct layer *layer, bool chosen, const struct canvas *card)
{
    enum { FROST = 0x87D7FF, SHORT_NAME = 12 };
    struct style style = chosen ? THEME_CHOSEN : (struct style){0xD0D0D0, THEME_BAR, 0};
    theme_clear_line(card, 0, style);
    int x =
        canvas_print(card, 0, 0, (struct style){style.ink, style.paper, style.flags | STYLE_BOLD},
                     "%2d ", layer->index + 1);
    struct phrase title = caption_layer(layer);
    /* The word may cut a long name short, but not a short one. */
    bool room = x + MIN(canvas_text_width(card, title.text), SHORT_NAME) + (int)strlen("frozen") <
                card->width;
    const char *tag = !layer->settings->frozen ? "" : room ? "frozen" : "*";
    int end = card->width - canvas_text_width(card, tag);
    canvas_text(card, end, 0, (struct style){0x000000, FROST, STYLE_STANDOUT}, tag);
    struct canvas name = canvas_part(card, (struct rect){x, 0, end - x, 1});
    theme_cut_text(&name, 0, 0, style, title.text);
}

static void draw_card(const struct layer *layer, const struct scene *chosen,
                      const struct canvas *card)
{
    draw_heading(layer, layer->index == chosen->layer->index, card);
    struct canvas picture = canvas_part(card, (struct rect){0, 1, card->width, card->height - 1});
    struct scene scene = scene_of(layer);
    scene.blind = chosen->blind;
    scene.torch = chosen->torch;
    scene.play = chosen->play;
    if (scene.play && scene.play->depth == layer->index) {
        scene.player = scene.play->has_moved ? scene.play->at : layer->map.start;
        if (!picture.height)
            canvas_put(card, 2, 0, GLYPH_PLAYER, SCENE_PLAYER.style);
    }
    if (layer_is_made(layer))
        thumbnail_draw_scene(layer->index == chosen->layer->index ? chosen : &scene, &picture);
}

void stack_draw(const struct world *world, const struct scene *scene, const struct canvas *canvas)
{
    struct cards cards =
        arrange(world, scene->layer->index, (struct point){canvas->width, canvas->height});
    view_clear(canvas);
    for (int index = 0; index < world->layer_count; index++) {
        struct canvas card = canvas_part(canvas, card_area(&cards, index));
        if (card.width)
            draw_card(&world->layers[index], scene, &card);
    }
    struct canvas model = canvas_part(canvas, cards.model);
    isometric_view.draw(scene, &(struct camera){0}, &model);
}

int stack_layer_at(const struct world *world, int chosen, struct point size, struct point cell)
{
    struct cards cards = arrange(world, chosen, size);
    for (int index = 0; index < world->layer_count; index++) {
        struct rect area = card_area(&cards, index);
        if (cell.x >= area.x && cell.x < area.x + area.width && cell.y >= area.y &&
            cell.y < area.y + area.height)
            return index;
    }
    return -1;
}

int stack_column_length(const struct world *world, struct point size)
{
    return arrange(world, 0, size).rows;
}
