# The report's HTML, CSS and JavaScript, as arrays of bytes. The scripts are joined in this order.

REPORT_WEB := pipeline/report/web
REPORT_SCRIPTS := $(patsubst %,$(REPORT_WEB)/%.js,run dom lineage light tables pictures elements \
                                                  diff page)

# $(call embed,NAME,FILES): the definition of a `struct text`.
embed = echo 'static const unsigned char $(1)_bytes[] = {' && \
        od -An -v -tu1 $(2) | sed 's/[0-9][0-9]*/&,/g' && echo '};' && \
        echo 'const struct text $(1) = {(const char *)$(1)_bytes, sizeof $(1)_bytes};'

GENERATED += build/generated/report_assets.c
build/generated/report_assets.c: $(REPORT_WEB)/page.html $(REPORT_WEB)/style.css $(REPORT_SCRIPTS) \
                                 make/sources/report.mk
	@mkdir -p $(@D)
	@{ echo '#include "pipeline/report/assets.h"' && \
	    $(call embed,report_template,$(REPORT_WEB)/page.html) && \
	    $(call embed,report_style,$(REPORT_WEB)/style.css) && \
	    $(call embed,report_script,$(REPORT_SCRIPTS)); } >$@
