#!/bin/sh
# A real validator takes every built-in preset by `hexcave --schema`, as it is and as the program
# writes it, and refuses mistakes that the program refuses.
set -eu
for python in python3 /usr/bin/python3 ''; do
    [ -n "$python" ] || exit 77
    if "$python" -c 'import jsonschema, yaml' 2>/dev/null; then
        break
    fi
done
exec "$python" - <<'END'
import glob, json, os, subprocess
import jsonschema, yaml

def hexcave(*words, given=None):
    return subprocess.run([os.environ["HEXCAVE"], *words], input=given, text=True,
                          capture_output=True)

def with_text_keys(node):
    if isinstance(node, dict):
        return {str(key): with_text_keys(value) for key, value in node.items()}
    return [with_text_keys(item) for item in node] if isinstance(node, list) else node

class Loader(yaml.SafeLoader):
    """Reads a bare = as text, as YAML 1.2 does."""
Loader.add_constructor("tag:yaml.org,2002:value", Loader.construct_yaml_str)

schema = json.loads(hexcave("--schema").stdout)
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)

def mistakes(text):
    return [error.message for error in validator.iter_errors(with_text_keys(yaml.load(text, Loader)))]

paths = glob.glob(os.environ["HEXCAVE_SOURCE"] + "/presets/**/*.yaml", recursive=True)
assert paths
for path in paths:
    with open(path, encoding="utf-8") as file:
        found = mistakes(file.read())
    assert not found, (path, found)

GOOD = """
include: delve
x-mine: &loot {name: gold, count: 1%}
seed: 1
start: center
life.fill: 40%..45%
tiles: {mud: {like: floor, glyph: _, color: "#5f4a20"}}
algorithm: [worms, life: {generations: {from: 1, to: 2..3}, within: [rock]}]
layers:
  1..3: {things: [*loot], exit: random}
  2: {things.1.layers: [1..2, 7]}
layers.3.join.loops: 2
"""
written = hexcave("generate", "-", "-f", "preset", given=GOOD)
assert written.returncode == 0, written.stderr
for text in GOOD, written.stdout:
    assert not mistakes(text), (text, mistakes(text))

for text in ["algoritm: life", "life: {fil: 40%}", "life.fil: 40%", "algorithm: lief",
             "algorithm: [life: {size: 3}]", "things: [{name: a, cuont: 2}]",
             "layers: {1..3: {pols: {cover: 3%}}}", "layers: [{grid: {width: 20}}]",
             "tiles: {mud: {liek: floor}}", "{algorithm: flow, flow: {paths: [{roms: 2}]}}", "grid: {width: 2}",
             "join: {loops: {from: 1, too: 3}}", "grid: {width: {from: 20, to: 30}}",
             "join: {wander: maybe}", "life: {fill: lots}", "start: middle"]:
    assert mistakes(text), text
    assert hexcave("check", "-", given=text).returncode != 0, text
END
