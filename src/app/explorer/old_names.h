/* The earlier names, until their last callers have gone. */
static inline struct explorer *explorer_of_part(const void *part, size_t offset)
{
    return (struct explorer *)((char *)part - offset);
}

#define painter_material(p) \
    explorer_material(explorer_of_part(p, offsetof(struct explorer, painter)))
#define painter_settle(p, e) \
    explorer_settle(explorer_of_part(p, offsetof(struct explorer, painter)))
#define noticeboard_update(p, e) \
    explorer_update_notes(explorer_of_part(p, offsetof(struct explorer, notes)))
#define view_options_notice(p, e) (void)0
#define view_options_scene(p, e) \
    explorer_scene(explorer_of_part(p, offsetof(struct explorer, view_options)))
#define editor_revise(e, next, config, error) game_revise(&(next)->game, config, &(e)->build, error)
