/* Links the compiled model into the program. The build copies this file among its generated ones.
 */
#include "pipeline/english/model.h"

__asm__(".pushsection .rodata\n"
        ".balign 64\n"
        ".globl english_model\n"
        "english_model:\n"
        ".incbin \"build/generated/english.model\"\n"
        ".popsection\n");
