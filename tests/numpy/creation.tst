%!testif ; fusion_is_on ()
%! assert_as_numpy ("creation");

%!test
%! info = cp.__array_namespace_info__ ();
%! assert (fieldnames (info.dtypes ("kind", "real floating")), {"float32"; "float64"});
%! assert (numfields (info.dtypes ()), 13);
%! assert (info.default_dtypes ().indexing, cp.argsort ([2 1]).dtype);
%! assert (info.devices (), {info.default_device()});
%! most = info.capabilities ().("max dimensions");
%! assert (cp.zeros (ones (1, most)).ndim, most);
%! fail ("cp.zeros (ones (1, most + 1))", "more than");
