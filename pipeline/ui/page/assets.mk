# The page's HTML, CSS and JavaScript, linked in as data. esbuild joins the modules into one script,
# since a report is one file.

WEB := pipeline/ui/page/web
EMBEDDERS += pipeline/ui/page/assets.c
EMBEDDED += $(WEB)/page.html build/generated/page.css build/generated/page.js

build/generated/page.js: $(shell find $(WEB) -name '*.js')
	@esbuild $(WEB)/start.js --bundle --format=esm --charset=utf8 --log-level=warning --outfile=$@

build/generated/page.css: $(wildcard $(WEB)/style/*.css)
	@esbuild $(WEB)/style/page.css --bundle --charset=utf8 --log-level=warning --outfile=$@
