/* The most that a YAML document may hold. Input past a limit is refused. */
#ifndef HEXCAVE_YAML_TREE_LIMITS_H
#define HEXCAVE_YAML_TREE_LIMITS_H

enum {
    YAML_TREE_MAX_BYTES = 64 << 20, /* of a file; also of the text that its aliases repeat */
    YAML_TREE_MAX_WORLD_BYTES = 2000 << 20, /* of a file that may hold every tile of a world */
    YAML_TREE_MAX_NODES = 1 << 18,          /* with every alias expanded */
    YAML_TREE_MAX_DEPTH = 32,
    YAML_TREE_MAX_KEYS = 1 << 14, /* in one mapping */
    YAML_TREE_MAX_KEY_BYTES = 200,
    YAML_TREE_MAX_ANCHORS = 1024,
    YAML_TREE_MAX_DIRECTIVES = 64, /* %TAG lines */
};

#endif
