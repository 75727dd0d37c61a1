/* Comparisons of any type that is not complex. Needs F(isnan). */

CPG_FUNCTION cpg_b8 F(lt)(T a, T b) { return a < b; }
CPG_FUNCTION cpg_b8 F(le)(T a, T b) { return a <= b; }
CPG_FUNCTION cpg_b8 F(gt)(T a, T b) { return a > b; }
CPG_FUNCTION cpg_b8 F(ge)(T a, T b) { return a >= b; }
CPG_FUNCTION cpg_b8 F(eq)(T a, T b) { return a == b; }
CPG_FUNCTION cpg_b8 F(ne)(T a, T b) { return a != b; }

CPG_FUNCTION T F(min)(T a, T b) { return (T)((a <= b) | F(isnan)(b) ? a : b); }
CPG_FUNCTION T F(max)(T a, T b) { return (T)((a >= b) | F(isnan)(b) ? a : b); }
CPG_FUNCTION cpg_b8 F(beats_min)(T a, T b) { return !(a >= b) & !F(isnan)(a); }
CPG_FUNCTION cpg_b8 F(beats_max)(T a, T b) { return !(a <= b) & !F(isnan)(a); }
