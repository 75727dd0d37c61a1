## WORDS = element_words (VALUES, DTYPE, PRECISION, SUPPRESSES, SIGN, MODE)
##
## A row of strings of one length for the host row VALUES, as NumPy prints the
## elements of one array.  The options are those of cp.array2string.

function words = element_words (values, dtype, precision, suppresses, sign, mode)
  if (dtype(1) == "b")
    words = {"False", " True"}(values + 1);
  elseif (dtype(1) == "c")
    part = @(x, sign) element_words (x, cp.finfo (dtype).dtype, precision, suppresses, sign, mode);
    words = strcat (part (real (values), sign),
                    regexprep (part (imag (values), "+"), '(\S)( *)$', "$1j$2"));
  elseif (dtype(1) == "f")
    words = float_words (values, dtype, precision, suppresses, sign, mode);
  else
    words = arrayfun (@(x) scalar_text (x, dtype), values, "UniformOutput", false);
    if (sign == "+" || (sign == " " && all (values >= 0)))
      words(values >= 0) = strcat ({sign}, words(values >= 0));
    endif
    words = right_aligned (words, max (cellfun ("numel", words)));
  endif
endfunction

function words = right_aligned (words, width)
  words = cellfun (@(word) sprintf ("%*s", width, word), words, "UniformOutput", false);
endfunction

function words = float_words (values, dtype, precision, suppresses, sign, mode)
  is_finite = isfinite (values);
  finite = values(is_finite);
  sizes = abs (finite(finite != 0));
  largest = struct ("float16", 1e3, "float32", 1e6, "float64", 1e8).(dtype);
  is_scientific = ! isempty (sizes) && (max (sizes) >= largest
    || (! suppresses && (min (sizes) < 1e-4 || max (sizes) / min (sizes) > 1000)));
  style = merge (is_scientific, "e", "f");
  most = merge (strcmp (mode, "unique"), Inf, precision);
  is_fixed = strcmp (mode, "fixed");
  spell = @(most, fewest, trim, left, right) arrayfun (
    @(x) float_text (x, dtype, style, most, fewest, trim, sign == "+", left, right), finite,
    "UniformOutput", false);

  ## A first spelling tells how wide each part must be.
  drafts = spell (most, merge (is_fixed, most, 0), merge (is_fixed, "k", "."), 0,
                  2 * is_scientific);
  widest = @(pattern) max ([0, cellfun("numel", regexp (drafts, pattern, "match", "once"))]);
  left = widest ('^[^.]*') + (sign == " " && ! any (signbit (finite)));
  digits = max (widest ('\.\d*') - 1, 0);
  right = merge (is_scientific, widest ('e.*') - 2, digits);
  words = cell (size (values));
  if (is_scientific || is_fixed || strcmp (mode, "maxprec_equal"))
    words(is_finite) = spell (digits, digits, "k", left, right);
  else
    words(is_finite) = spell (most, 0, ".", left, right);
  endif
  width = left + 1 + digits + is_scientific * (right + 2);
  if (! all (is_finite))
    names = {"nan", "inf", "-inf"; "+nan", "+inf", "-inf"}(1 + (sign == "+"),:);
    others = values(! is_finite);
    words(! is_finite) = names(1 + (others > 0) + 2 * (others < 0));
    width = max (width, 3 + (sign != "-" || any (others < 0)));
  endif
  words = right_aligned (words, width);
endfunction
