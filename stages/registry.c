#include "pipeline/stage/registry.h"

#include "stage_list.h"
