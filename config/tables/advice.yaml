# What `study analyse` advises about a table; see docs/tables.md.

# When it stops.
rows: These may be no children. Give --skip {lines}, or --keep {lines} if they are
no condition: >-
  Write each child's condition on her own row: fill it down where it stands once for a block.
  If none of these is a child, give --skip {lines}
twice: >-
  A name stands on several lines. If they are one child's visits, give --visit COLUMN, or --visit none to average them.
  If a line is a summary or a second submission, give it to --skip.
  If they are different children, give --child none, or the columns that tell them apart, as in --child condition,{child}
unnamed: >-
  If a child has several rows, give --child COLUMN for the column that names her, and --visit COLUMN.
  If each row is another child, give --child none
visits: Their order is unknown. Correct any that is blank or a code such as 99, or list them in --visits FIRST,...,LAST
far: Such a value is far from the rest of its column or scale. Give --missing {codes}, or --keep {lines} if they are scores
points: >-
  List every point of the scale once in --answers, lowest first, as in --answers "Not at all,2,3,4,Very much".
  Give a word for no answer to --missing. If the table has several scales, take one at a time with --measures
recoded: A scale takes an item once. List the items that belong in it, and any other measures, in --measures

# Notes.
text: " To score a column of answers, list its words in --answers LOW,...,HIGH."
no middle: " Nobody chose the middle answer, which still counts as a point. If there was none, give --answers."
no child: No column names the child, so each row counts as one. If a child has several rows, give --child COLUMN.
repeats: >-
  Some names stand in several conditions, and each row counts as another child.
  If each name is one child, give --child COLUMN.
