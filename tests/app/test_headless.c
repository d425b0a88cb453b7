#include <glad/gl.h>

#include "support/gl.h"
#include "support/test.h"

TEST(the_context_is_current_and_offers_opengl_4_3) {
    GladGLContext gl;
    assert_true(tg_gladLoadGLContext(&gl, test_gl_loader()) >= GLAD_MAKE_VERSION(4, 3));
    assert_non_null(gl.GetString(GL_RENDERER));
    assert_int_equal(gl.GetError(), GL_NO_ERROR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_context_is_current_and_offers_opengl_4_3),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
