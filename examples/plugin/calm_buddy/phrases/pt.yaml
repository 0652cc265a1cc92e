# Model-translated.
breathe:
  - Vamos respirar fundo $count vezes. Inspira, e expira.
  - Não há pressa, $name. Respira fundo $count vezes comigo.
