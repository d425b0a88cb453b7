/* Everything that the host and the passes share, each declared once for C and GLSL. */
#ifndef RULES_SCHEMA_SCHEMA_H
#define RULES_SCHEMA_SCHEMA_H

#include "rules/schema/actions.h"
#include "rules/schema/behaviour.h"
#include "rules/schema/bins.h"
#include "rules/schema/buffers.h"
#include "rules/schema/conditions.h"
#include "rules/schema/features.h"
#include "rules/schema/goals.h"
#include "rules/schema/messages.h"
#include "rules/schema/npc.h"
#include "rules/schema/params.h"
#include "rules/schema/passes.h"
#include "rules/schema/tables.h"
#include "rules/schema/units.h"
#include "rules/schema/ways.h"

#endif
