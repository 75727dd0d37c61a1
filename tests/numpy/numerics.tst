%!testif ; fusion_is_on ()
%! assert_as_numpy ("numerics");

%!test
%! a = cp.asarray ([1 NaN 3]);
%! cp.testing.assert_array_equal (a, [1 NaN 3]);
%! cp.testing.assert_allclose (a, a + 1e-8);
%! cp.testing.assert_array_almost_equal (a, a + 0.014, 2);
%! cp.testing.assert_array_less (a, a + 1);
%! fail ("cp.testing.assert_array_equal (a, [1 NaN 4], 'why')", "1 of 3 .* 3.0 and 4.0\nwhy");
%! fail ("cp.testing.assert_array_equal (a, single (gather (a)), 'strict', true)", "dtypes");
%! fail ("cp.testing.assert_allclose (a, a + 1e-6)", "2 of 3 elements are not close");
%! fail ("cp.testing.assert_array_almost_equal (a, a + 0.016, 2)", "not close");
%! fail ("cp.testing.assert_array_less (a, a(':2'))", "shapes");

%!test
%! a = cp.asarray ([3 4]);
%! xp = cp.get_array_module (a);
%! assert (gather (xp.linalg.norm (a)), 5);
%! assert (xp.zeros ([2 3], xp.float32).dtype, "float32");
%! assert (gather (xp.add.reduce (a)), 7);
%! [~, remainder] = xp.divmod (a, 2);
%! assert (gather (remainder), [1 0]);
%! assert (xp == cp.get_array_module (1));
%! assert (gather (cupyx.scipy.get_array_module (a).special.expit (0)), 0.5);
%! assert (gather (cp.fromDlpack (cp.to_dlpack (a))), [3 4]);
%! assert (any (strfind (evalc ("cp.show_config ()"), gpuDevice ().Name)));
%! assert (cp.is_available (), canUseGPU ());
