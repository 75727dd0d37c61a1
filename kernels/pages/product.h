/* One element of `a * b`, by one thread. Each sum has WIDTH terms. There are under 2^32 pages. */
CPG_FUNCTION void NAMED(multiply)(const cpg_page_job *job, cpg_i64 element, void *memory) {
  (void)memory;
  const cpg_u32 size = (cpg_u32)(ROWS * COLUMNS);
  cpg_u32 page = (cpg_u32)((cpg_u64)element / size);
  const cpg_u32 place = (cpg_u32)element - page * size;
  const T *a = (const T *)job->a.data + place % (cpg_u32)ROWS * job->a.row_step;
  const T *b = (const T *)job->b.data + place / (cpg_u32)ROWS * job->b.column_step;
  EACH(axis, 0, CPG_PAGE_AXES) {
    const cpg_u32 count = job->page_counts[axis], beyond = page < count ? 0 : page / count;
    a += (page - beyond * count) * job->a.page_steps[axis];
    b += (page - beyond * count) * job->b.page_steps[axis];
    page = beyond;
    if (page == 0) break;
  }
  T sum = NUMBER(0);
  EACH(k, 0, WIDTH) {
    T x = a[k * job->a.column_step], y = b[k * job->b.row_step];
    if (COMPLEX && job->a.conjugate) x = CONJ(x);
    if (COMPLEX && job->b.conjugate) y = CONJ(y);
    sum = PLUS(sum, TIMES(x, y));
  }
  ((T *)job->out[0])[element] = sum;
}
