import static litmus.Litmus.*;
import static litmus.match.Matchers.*;
import litmus.match.ValueMatcher;
import litmus.property.Gen;
