// The bits that all records of a sort share, which the back end defines from src/state/known.h if
// the shader is TAILORED. A word that is wholly known is never fetched, and what follows from it is
// folded.

#define DECLARE_PARAM(name) int name;

#if TAILORED
struct ParamWords {
    PARAMS(DECLARE_PARAM)
};

#define DECLARE_KNOWN(name, Type)                                                                  \
    const Type name##_zeros = Type(name##_ZEROS);                                                  \
    const Type name##_ones = Type(name##_ONES);
DECLARE_KNOWN(params, ParamWords)
DECLARE_KNOWN(kind, Kind)
DECLARE_KNOWN(state, State)
DECLARE_KNOWN(goal, Goal)
DECLARE_KNOWN(contact_grid, Grid)
DECLARE_KNOWN(social_grid, Grid)

#define MAY_BE(name, field) (~name##_zeros.field)
#define KNOWN(name, field, word)                                                                   \
    (((word) & ~(name##_zeros.field | name##_ones.field)) | name##_ones.field)
#else
#define MAY_BE(name, field) (-1)
#define KNOWN(name, field, word) (word)
#endif
