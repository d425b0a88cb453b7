/* Capital letters of five dots by five. */
#include <ctype.h>

#include "game.h"

enum {
    SIDE = 5,
    ADVANCE = SIDE + 1,
    IN_A_ROW = 15
};

static const double DOT = 0.125; /* cells, at size 1 */
static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:-+/%!";
static const char DOTS[][IN_A_ROW * ADVANCE] = {
    " ###  ####   #### ####  ##### #####  #### #   #  ###      # #   # #     #   # #   #  ### ",
    "#   # #   # #     #   # #     #     #     #   #   #       # #  #  #     ## ## ##  # #   #",
    "##### ####  #     #   # ####  ####  #  ## #####   #       # ###   #     # # # # # # #   #",
    "#   # #   # #     #   # #     #     #   # #   #   #   #   # #  #  #     #   # #  ## #   #",
    "#   # ####   #### ####  ##### #      #### #   #  ###   ###  #   # ##### #   # #   #  ### ",

    "####   ###  ####   #### ##### #   # #   # #   # #   # #   # #####  ###    #   ####  #### ",
    "#   # #   # #   # #       #   #   # #   # #   #  # #   # #     #  #  ##  ##       #     #",
    "####  #   # ####   ###    #   #   # #   # # # #   #     #     #   # # #   #    ###   ### ",
    "#     #  #  #  #      #   #   #   #  # #  ## ##  # #    #    #    ##  #   #   #         #",
    "#      ## # #   # ####    #    ###    #   #   # #   #   #   #####  ###   ###  ##### #### ",

    "#  #  #####  ###  #####  ###   ###                                    # ##  #   #        ",
    "#  #  #     #         # #   # #   #              #            #      #  ## #    #        ",
    "##### ####  ####     #   ###   ####                    ###   ###    #     #     #        ",
    "   #      # #   #   #   #   #     #        #     #            #    #     # ##            ",
    "   #  ####   ###    #    ###   ###   #    #                       #     #  ##   #        "};

static void draw_letter(double x, double y, double dot, uint32_t colour, size_t index) {
    for (int row = 0; row < SIDE; row++) {
        const char *dots = DOTS[index / IN_A_ROW * SIDE + (size_t)row] + index % IN_A_ROW * ADVANCE;
        for (int column = 0; column < SIDE; column++) {
            if (dots[column] == '#') {
                draw_rect((throng_rect){x + column * dot, y + row * dot, .w = dot, .h = dot},
                          colour);
            }
        }
    }
}

double draw_text(double x, double y, double size, uint32_t colour, const char *text) {
    for (; *text; text++) {
        const char *letter = strchr(LETTERS, toupper((unsigned char)*text));
        if (letter) {
            draw_letter(x, y, DOT * size, colour, (size_t)(letter - LETTERS));
        }
        x += ADVANCE * DOT * size;
    }
    return x;
}

double text_width(double size, const char *text) {
    return (double)strlen(text) * ADVANCE * DOT * size;
}
