# Each layer runs another built-in set of rewrite rules, from the roots down to the fire.
name: caldera
about: Down through roots, streams and a citadel to a lake of fire
algorithm: rewrite
layers:
  - {rewrite: {rules: roots}, regions: {biomes: [moss]}}
  - {rewrite: {rules: grotto}, regions: {biomes: [water, moss]}}
  - {rewrite: {rules: citadel}, regions: {biomes: [rock]}}
  - {rewrite: {rules: caldera}, regions: {biomes: [lava]}}
