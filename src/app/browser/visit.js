// For main.cpp. The history entry is the one store that is both a tab's own and never refused.

addToLibrary({
  visit_remember: (name, spectator) =>
    history.replaceState({ name: name ? UTF8ToString(name) : null, spectate: !!spectator }, ""),
});
