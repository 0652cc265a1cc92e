# What `study analyse` advises about a table; see docs/tables.md.

# When it stops.
rows: These may be no children. Give --skip {lines}, or --keep {lines} if they are
no condition: >-
  Write each child's condition on her own row: fill it down where it stands once for a block.
  If none of these is a child, give --skip {lines}
twice: >-
  A name stands on several lines. If the names restart in each condition, give --child {condition},{child}.
  If each name is one child, give --child {child}; where no column numbers her visits, add --visit COLUMN,
  or --visit none to average her rows. If no child has two rows, give --child none.
  If these are no children, give --skip {lines}
unnamed: >-
  If a child has several rows, give --child COLUMN for the column that names her, and --visit COLUMN.
  If each row is another child, give --child none
visits: Their order is unknown. Correct any that is blank or a code such as 99, or list them in --visits FIRST,...,LAST
far: Such a value is far from the rest of its column or scale. Give --missing {codes}, or --keep {lines} if they are scores
no number: >-
  Correct it. Or give a word for no answer to --missing, and the words of a scale to --answers
  (a word with a comma as in '"No, never"'). Or choose --measures

# Notes.
text: " To score words, list them in --answers LOW,...,HIGH."
no middle: " Nobody chose the middle answer, which still counts as a point. If there was none, give --answers."
no child: No column names the child, so each row counts as one. If a child has several rows, give --child COLUMN.
repeats: >-
  Some names stand in several conditions, and each row counts as another child.
  If each name is one child, give --child COLUMN.
