# Bakes a level a tile at a time, and merges the tiles into what one run of `wend bake` gives:
#
#   make -f samples/farm/Makefile -j 8 LEVEL=town.gltf SETTINGS='--preset terrain'
#
# A tile needs only the level and the settings, so any machine can bake it. RUN is put in front of that command, for a
# farm's launcher. DEPS names the other files that a tile depends on, such as a glTF's buffers or a settings file.
# Make does not notice other SETTINGS: remove the folder of tiles after changing them.
WEND ?= wend
LEVEL ?= samples/keep.glb
SETTINGS ?=
RUN ?=
DEPS ?=
NAME := $(basename $(notdir $(LEVEL)))

TILES := $(shell $(WEND) bake $(LEVEL) $(SETTINGS) --list-tiles)
ifeq ($(TILES),)
$(error $(LEVEL) has no tiles)
endif

$(NAME).wend: $(TILES:%=$(NAME)-tiles/%.wendtile)
	$(WEND) merge $^ --source $(LEVEL) $(SETTINGS) -o $@

$(NAME)-tiles/%.wendtile: $(LEVEL) $(DEPS) | $(NAME)-tiles
	$(RUN) $(WEND) bake $(LEVEL) $(SETTINGS) --tile=$* -o $@

$(NAME)-tiles:
	mkdir -p $@
