// The face alone, for a second screen or beside a physical board.
import { Captions } from "../shared/captions.js";
import { Cat } from "../shared/cat.js";
import { byId } from "../shared/dom.js";
import { Link } from "../shared/link.js";
import { showSafety } from "../shared/safety.js";
import { translatePage } from "../shared/words.js";

translatePage();
const link = new Link("face");
new Cat(byId("cat")).follow(link);
new Captions(byId("captions"), link);
showSafety(link);
link.open();
