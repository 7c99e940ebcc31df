#include "pipeline/report/xlsx_library.h"

#include <dlfcn.h>

/* The structures in the header are those of this version alone. */
#define LIBRARY_FILE "libxlsxwriter.so." LXW_SOVERSION

struct xlsx_library xlsx;

/* ISO C has no cast from what dlsym returns to a function, so the address is copied. */
static bool find_function(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

bool xlsx_load(struct error *error) {
    void *library = dlopen(LIBRARY_FILE, RTLD_NOW);
    bool is_loaded = library != NULL;
#define XLSX_FIND(name) is_loaded = is_loaded && find_function(library, #name, &xlsx.name);
    XLSX_FUNCTIONS(XLSX_FIND)
    return is_loaded ||
           FAIL_HINT(error, "Install libxlsxwriter, or write the report as a page instead.",
                     "cannot write a workbook: %s", dlerror());
}
