#include "engine.h"

gd_engine godot;

/* The one type that GCC lets a function be cast through. */
typedef void (*any_function)(void);

static GDExtensionInterfaceGetProcAddress find_function;

bool gd_engine_open(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool has_all = true;
#define GD_FIND(type, name)                                                                        \
    godot.name = (GDExtensionInterface##type)(any_function)find(#name);                            \
    has_all = has_all && godot.name;
    GD_FUNCTIONS(GD_FIND)
#undef GD_FIND
    godot.library = library;
    find_function = find;
    return has_all;
}

void gd_load_help(const char *xml) {
    const any_function load = find_function("editor_help_load_xml_from_utf8_chars");
    if (load) {
        ((GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)load)(xml);
    }
}
