# Made by rewrite rules. Press P to watch the rails being laid, and see hexcave-rewrite(5).
name: colliery
about: Rails, props and faces of ore, laid by rewrite rules
algorithm: rewrite
rewrite: {rules: mine}
regions: {biomes: [rock]}
