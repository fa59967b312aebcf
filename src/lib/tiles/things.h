/* The things that lie on tiles: loot and spawn points, and also keys and the locks on doors. */
#pragma once

#include "tiles/block_text.h"
#include "tiles/catalogue.h"

enum { MAX_LOCKS = 8 };

/* A set of keys has a bit for each lock. One more bit lets its holder cross optional tiles. */
enum { ALL_KEYS = (1 << MAX_LOCKS) - 1, KEY_TO_OPTIONAL = 1 << MAX_LOCKS };

/* Lock 0 is shown as A and its key as a, lock 1 as B and b, and so on. */
enum { GLYPH_FIRST_LOCK = 'A', GLYPH_FIRST_KEY = 'a' };

enum thing_type { THING_ITEM, THING_KEY, THING_LOCK };

struct thing {
    struct tile at;
    enum thing_type type;
    char glyph;
    char name[NAME_SIZE];
    int group; /* the same for things of one layer that were placed together; otherwise 0 */
    int data;  /* which of its map's `data` it has, from 1, or 0 for none */
};

/* In reading order, with at most one on a tile. A zeroed list is empty. */
typedef LIST_OF(struct thing) thing_list;

/* Whether a thing can have this name: printable text that is not empty and not too long. */
bool thing_suits_name(const char *text);

/* Makes an item with such a name, which lies nowhere yet. */
struct thing thing_named(const char *name, char glyph);

/* The words that begin the line of each type of thing in a block. The list ends with NULL. */
extern const char *const thing_type_words[];

/* Writes that word, a tile unless it is NO_TILE, and what thing_parse() takes. */
void thing_write(const struct thing *thing, struct tile at, struct sink *text);

/* Takes the glyph of a thing whose type is set and, for an item, its name. */
bool thing_parse(struct block_reader *block, struct thing *thing);

/* Makes the key of a lock, or the lock on one of its doors. */
struct thing thing_of_lock(enum thing_type type, int lock, struct tile at);

/* Returns which lock a key or a lock belongs to. */
static inline int thing_lock(const struct thing *thing)
{
    return thing->glyph - (thing->type == THING_KEY ? GLYPH_FIRST_KEY : GLYPH_FIRST_LOCK);
}

/* Whether a thing is a lock that stays shut for a player who has `keys`, with a bit for each. */
static inline bool thing_is_locked(const struct thing *thing, unsigned keys)
{
    return thing->type == THING_LOCK && !(keys >> thing_lock(thing) & 1);
}

/* Returns the bit of the lock whose key or door is shown by a glyph, or 0 for any other glyph. */
static inline unsigned things_lock_of_glyph(char glyph)
{
    int lock = glyph - (glyph >= GLYPH_FIRST_KEY ? GLYPH_FIRST_KEY : GLYPH_FIRST_LOCK);
    return lock >= 0 && lock < MAX_LOCKS ? 1U << lock : 0;
}

/* Whether two things have the same type, glyph and name, wherever they lie. */
bool thing_alike(const struct thing *a, const struct thing *b);

/* Adds a thing, in place of any other on its tile. Adding in reading order is the quickest. */
void things_add(thing_list *things, struct thing thing);

/* Restores the reading order of a list. It is quick if the list has that order already. */
void things_sort(thing_list *things);

/* Adds many things in any order, each on a tile that has none yet. */
void things_add_all(thing_list *things, const struct thing *more, size_t count);

/* Removes each thing for which goes() returns true. */
void things_remove(thing_list *things, bool (*goes)(const void *context, const struct thing *thing),
                   const void *context);

/* Removes each thing whose tile is not set in a plane. */
void things_keep(thing_list *things, const struct plane *tiles);

/* Returns the thing on a tile, or NULL. */
const struct thing *things_at(const thing_list *things, struct tile tile);

/* Returns the index of the first thing that is not before `tile` in reading order. */
size_t things_index(const thing_list *things, struct tile tile);

/* Returns a bit for each lock that has a thing of that type: a key, or a locked door. */
unsigned things_locks(const thing_list *things, enum thing_type type);

/* Returns a bit for each lock that has a key and no door, or a door and no key. */
static inline unsigned things_unpaired(const thing_list *things)
{
    return things_locks(things, THING_KEY) ^ things_locks(things, THING_LOCK);
}
