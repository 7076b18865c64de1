#include "mazewars/bots/bot.hpp"

namespace mazewars::bots {

std::span<const std::string_view> names() {
    // Neighbours begin with different letters, so that a small match is easy to read.
    // None is a thing in the game, or it would be said that "Beacon took your beacon".
    static constexpr auto all = std::to_array<std::string_view>(
        {"Abacus",  "Falcon",  "Mantis",   "Toggle",  "Caper",  "Indigo",  "Prism",   "Amber",
         "Ferret",  "Mosaic",  "Urchin",   "Clover",  "Jigsaw", "Quirk",   "Aspen",   "Flux",
         "Nettle",  "Vortex",  "Copper",   "Kelvin",  "Relay",  "Banjo",   "Gecko",   "Nutmeg",
         "Widget",  "Delta",   "Kiwi",     "Rumble",  "Bobbin", "Gremlin", "Onyx",    "Xenon",
         "Drift",   "Latch",   "Sprocket", "Bramble", "Heron",  "Parity",  "Zephyr",  "Ember",
         "Lynx",    "Thistle", "Cactus",   "Icicle",  "Photon", "Acorn",   "Fathom",  "Marble",
         "Topaz",   "Cinder",  "Jackal",   "Quartz",  "Anvil",  "Fidget",  "Moth",    "Vector",
         "Cobalt",  "Jolt",    "Rivet",    "Atlas",   "Gadget", "Nibble",  "Walnut",  "Cricket",
         "Kernel",  "Riddle",  "Basalt",   "Ginger",  "Ocelot", "Willow",  "Diode",   "Lantern",
         "Saffron", "Biscuit", "Halo",     "Orbit",   "Yarrow", "Dynamo",  "Lichen",  "Static",
         "Breeze",  "Hex",     "Pebble",   "Zinc",    "Fable",  "Magpie",  "Tinder",  "Candle",
         "Imlac",   "Pixel",   "Alto",     "Fennel",  "Minos",  "Umber",   "Cipher",  "Jasper",
         "Quill",   "Argon",   "Flint",    "Nebula",  "Velvet", "Comet",   "Juniper", "Raster",
         "Badger",  "Garnet",  "Nimbus",   "Wasp",    "Dapple", "Kestrel", "Rook",    "Baud",
         "Glyph",   "Octal",   "Wren",     "Domino",  "Lark",   "Shale",   "Blink",   "Hazel",
         "Otter",   "Yonder",  "Echo",     "Lumen",   "Talon",  "Bristle", "Hornet",  "Pepper"});
    static_assert(all.size() >= max_players);
    return all;
}

} // namespace mazewars::bots
