
#include "pipeline/base/platform/embed.h"

EMBED_FILE(page_template, "pipeline/ui/page/web/page.html");
EMBED_FILE(page_style, "build/generated/page.css");
EMBED_FILE(page_script, "build/generated/page.js");
