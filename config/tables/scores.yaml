# The words by which a table of scores is read; see docs/tables.md.
# Each is a regular expression for a whole title or cell, in lower case and with `_` between its words.

# Columns. Where a table has several of one kind, the earliest line here wins.
roles: [condition, child, visit, result]
condition: [condition, condição, condicao, condición, condicion, (experimental|study|robot)_condition]
child:
  - (child|kid|criança|niño|niña|niño_a)_?(id|no|nr|num|number|code)?
  - (participante?|subject|subj|sujeito|sujeto|pseudonym|pid|ppt|ppn)_?(id|no|nr|num|number|code)?
  - (student|pupil|respondent|person|user|alun[oa]|alumn[oa])_?(id|no|nr|num|number|code)?
  - (id|code|código|número|nome|nombre)_(d[aeo]l?_)?(child|participante?|subject|criança|niño|alun[oa]|alumn[oa])
  - record_id # REDCap
  - id|code|código
  - ((child|participant|subject|student|pupil)_?(s_)?|first_|full_)?name|nome|nombre
  - no|nr|case|row|index|column_1|unnamed_0 # rows that are only numbered
visit: # only where a child has several rows
  - &visit (visita?|session|sessão|sesión|wave|week|semana|occasion|time_?point|momento)_?(id|no|nr|num|number)?
  - redcap_event_name
result: ['(end_?)?(game_?)?(result|outcome)', winner, resultado]
an identifier:
  - ((child|participant|subject|student|pupil|respondent|person|user|case|row)_?)?(id|no|nr|num|number|code|name)
  - child|participant|subject|student|pupil|respondent|person|user|case|row
  - .*_id|id_.*|pid|pseudonym|index|(column|unnamed)_\d+
metadata:
  - *visit
  - (.*_)?date|ip_?address|notes?|comments?|remarks?|pilot|simulated
  - timestamp|carimbo_de_data_hora|marca_temporal|username|email(_address)? # Google Forms

# Qualtrics, by all its titles together.
export:
  - (.*_)?(response_?id|recorded_?date|distribution_?channel)(_.*)?
  - start_?date_(end_?date_)?(status|response_type)_.*(progress|duration_in_seconds).*
Qualtrics's own:
  - (start|end|recorded)_?date|status|response_?(type|id|set)|ip_?address|progress|duration_in_seconds|finished
  - recipient_?(last_?name|first_?name|email)|external_?(data_?)?reference
  - location_?(latitude|longitude|accuracy)|distribution_?channel|user_?language
  - q_(recaptcha|relevantid|ballotbox|duplicate|totalduration|url|terminate|straightlining|unanswered).*
  - .*_(first_click|last_click|page_submit|click_count|do(_.+)?|\d+_text) # timing, display order, typed text

# Rows that are no child's, as a column's title and its cell. Qualtrics's status adds 1 for a preview,
# 2 for a test and 8 for spam.
marks: [status, response_type, finished, distribution_?channel]
marked: [a Qualtrics heading, a preview or a test, spam, an unfinished response, a pilot]
a Qualtrics heading: ['(status|response_type)_response_type', finished_finished, distribution_?channel_distribution_channel, .*_importid_.*]
a preview or a test: ['(status|response_type)_(1|2|9|17|.*preview.*|survey_test)', distribution_?channel_(preview|test)]
spam: ['(status|response_type)_(8|12|40|.*spam)']
an unfinished response: [finished_(0|false|falso)]
a pilot: [pilot_(true|yes|y|1|1_0|x|pilot|simulated|sim|sí|verdadeiro|verdadero)]

# These match the text as it is written. First, what is often typed for a missing value.
missing codes: ['-?9+', '-?99+[78]', '-1', '-77', '-88']
# What is meant as a number, a formula included, but no date.
number: ['(?!\d+\.\d+\.\d\d+$)[+−-]?([.,]?\d[\d.,'' ]*([eE][+-]?\d+)?|(?i:nan|inf))', '[=#].+']
fraction: ['-?\d{0,15}[.,]\d{0,16}[1-9]0*']
decimal: ['-?\d{0,15}[.,]?\d{1,30}']
# As in `4 - Agree` or `Agree (4)`.
choice: ['(\d\d?)(?: ?[=:.)] ?| [-–(] ?|-(?=\D{5}))[^\W\d]\D+', '[^\W\d]\D*\((\d\d?)\)']
# An item's title, as in help_[fun], help_1, help_2_rev or q2_1.
item: ['([^\[]*[^\[_])_*\[.+\]', '(.{2,}[^\W\d_]|.+\d(?=[_.-]))[_.-]?\d{1,2}[_.-]?\(?(?:r|rev|reversed?|rec|recoded?|inv|invertid[oa])?[)*]?']
numbered visit: ['(\D*)(?!99)(\d{1,4})(?:\.0)?(\D*)']

# A numbered choice that is no point of its scale.
no answer:
  - (.*_)?(not_applicable|n_?a|do(es)?_?n[o_]?t_(know|apply)|no_(answer|opinion)|not_to_(say|answer)|refused)(_.*)?
  - (.*_)?(não_(sei|sabe|se_aplica|responde)|no_(sé|sabe|lo_sé|aplica|contesta)|ns_nc)(_.*)?

# The label of a summary row, perhaps with a group's name beside it.
summary:
  - ([^_]+_){0,3}(means?|averages?|avg|medians?|(sub)?totals?|m[eé]dias?|promedios?|medianas?|totais|totales)(_[^_]+){0,4}
  - ([^_]+_){0,3}(mittelwerte?|durchschnitt|gesamt|moyennes?|gemiddelde)(_[^_]+){0,4}
  - ([^\W\d_]+_){0,3}(std|stdev|stddev|st_dev|deviation|variance|standard_error|desvio|desviación)(_[^\W\d_]+){0,3}
  - sum|count|mdn|erro_padrão|error_(estándar|típico)|contagem|recuento|minimum|maximum|m[ií]nimo|m[aá]ximo|overall|all|iqr
  - (max|maximum)_(score|points|possible)
  - (counta?|sum|min|max|var|stdev)(_[sp])?_[a-z]{1,2}\d+_[a-z]{1,2}\d+ # a formula
# These could as well be a child's name, and so need a second sign.
initials: [m, "n", min, max, soma, suma, se, sem, dp, de, dt, var, range, mode, n_\D+, \D+_n, (\D+_)?s_?d(_\D+)?]

date: ['\d{4}_\d\d_\d\d([t_][\d_]+)?']
# Named visits, in order of time.
visits:
  - baseline|base
  - (pr[eé]|before|antes)(_?teste?)?
  - first|start
  - second|mid(dle)?(_?teste?)?|during|durante
  - third
  - fourth
  - fifth
  - (post|p[oó]s|after|depois|después)(_?teste?)?|last|final|end
  - follow_?up|delayed(_post(_?test)?)?|retention|seguimiento

# Words of agreement in English, Portuguese and Spanish.
strongly disagree:
  - (strongly|totally|completely|fully|really)_disagree|disagree_(strongly|totally|completely|a_lot)
  - discordo_(totalmente|completamente|fortemente|plenamente|muito)
  - (totalmente|completamente|muy|fuertemente)_en_desacuerdo|en_total_desacuerdo|nada_de_acuerdo
disagree: [disagree, discordo, não_concordo, (en_)?desacuerdo]
somewhat disagree:
  - (somewhat|slightly|partly|partially)_disagree|disagree_(somewhat|slightly|a_little|a_bit)
  - discordo_(parcialmente|em_parte|um_pouco|ligeiramente)
  - (algo|parcialmente|un_poco|ligeramente)_en_desacuerdo
neither:
  - neither(_agree_n?or_disagree|_disagree_n?or_agree)?|neutral|undecided|in_between|not_sure|unsure
  - (não|nem)_(concordo_nem_discordo|discordo_nem_concordo)|neutro|indiferente|indeciso|mais_ou_menos
  - ni_(de_acuerdo_ni_en_desacuerdo|en_desacuerdo_ni_de_acuerdo)|m[aá]s_o_menos
somewhat agree:
  - (somewhat|slightly|partly|partially)_agree|agree_(somewhat|slightly|a_little|a_bit)
  - concordo_(parcialmente|em_parte|um_pouco|ligeiramente)
  - (algo|parcialmente|un_poco|ligeramente)_de_acuerdo
agree: [agree, concordo, de_acuerdo]
strongly agree:
  - (strongly|totally|completely|fully|really)_agree|agree_(strongly|totally|completely|a_lot)
  - concordo_(totalmente|completamente|fortemente|plenamente|muito)
  - (totalmente|completamente|muy|fuertemente)_de_acuerdo
# They are scored from 1, on the first of these scales that has every word in their column or items.
scales: [five points, five points with somewhat, agreement]
five points: [strongly disagree, disagree, neither, agree, strongly agree]
five points with somewhat: [strongly disagree, somewhat disagree, neither, somewhat agree, strongly agree]
agreement: [strongly disagree, disagree, somewhat disagree, neither, somewhat agree, agree, strongly agree]
