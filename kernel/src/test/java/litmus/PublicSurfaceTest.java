package litmus;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The public types are those that docs/api.md lists. Any other is under {@code litmus.internal}, and is public for a reason. */
class PublicSurfaceTest {
    private static final Pattern API_ROW = Pattern.compile("(?m)^\\| `(litmus[\\w.]*)` \\|([^|]*)\\|");
    private static final Pattern NAME = Pattern.compile("`(\\w+)`");

    private static List<JavaClass> publicTypes(boolean internal) {
        return ArchitectureTest.CLASSES.stream()
                .filter(type -> type.isTopLevelClass() && type.getModifiers().contains(JavaModifier.PUBLIC))
                .filter(type -> isInternal(type) == internal)
                .toList();
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().startsWith("litmus.internal");
    }

    @Test
    void theManualListsExactlyThePublicTypesOutsideInternal() throws IOException {
        List<String> documented = API_ROW.matcher(Files.readString(Path.of("../docs/api.md")))
                .results()
                .flatMap(row -> NAME.matcher(row.group(2)).results().map(name -> row.group(1) + "." + name.group(1)))
                .toList();

        assertThat(publicTypes(false))
                .map(JavaClass::getName)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(documented);
    }

    /** Generated code is written for its own version of these two packages. */
    @Test
    void theApiShowsNoInternalType() {
        List<String> leaks = ArchitectureTest.CLASSES.stream()
                .filter(type -> !isInternal(type)
                        && !type.getPackageName().matches("litmus\\.(check|platform)")
                        && isVisible(type))
                .flatMap(type -> type.getCodeUnits().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC) && mentionsInternal(member))
                .map(JavaCodeUnit::getFullName)
                .toList();

        assertThat(leaks).isEmpty();
    }

    @Test
    void anInternalTypeIsPublicOnlyIfAnotherPackageNeedsIt() {
        assertThat(publicTypes(true))
                .isNotEmpty()
                .filteredOn(type -> !isUsedElsewhere(type) && !isFoundByName(type) && !hasConstant(type))
                .map(JavaClass::getName)
                .isEmpty();
    }

    private static boolean isVisible(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass().map(PublicSurfaceTest::isVisible).orElse(true);
    }

    private static boolean mentionsInternal(JavaCodeUnit member) {
        return member.getAllInvolvedRawTypes().stream().anyMatch(PublicSurfaceTest::isInternal);
    }

    /** Itself, through a type nested in it, or as what a public member gives or takes. */
    private static boolean isUsedElsewhere(JavaClass type) {
        return ArchitectureTest.CLASSES.stream()
                .filter(each -> each.equals(type) || each.getName().startsWith(type.getName() + "$"))
                .flatMap(each -> each.getDirectDependenciesToSelf().stream())
                .map(use -> use.getOriginClass())
                .anyMatch(user -> !user.getPackage().equals(type.getPackage())
                        || (!user.equals(type) && isVisible(user) && shows(user, type)));
    }

    /** javac inlines a constant, so that no class file shows its use. */
    private static boolean hasConstant(JavaClass type) {
        return type.getFields().stream()
                .anyMatch(field -> field.getModifiers().containsAll(Set.of(JavaModifier.PUBLIC, JavaModifier.STATIC))
                        && (field.getRawType().isPrimitive()
                                || field.getRawType().isEquivalentTo(String.class)));
    }

    private static boolean shows(JavaClass user, JavaClass type) {
        return user.getAllClassesSelfIsAssignableTo().contains(type)
                || user.getMembers().stream()
                        .anyMatch(member -> member.getModifiers().contains(JavaModifier.PUBLIC)
                                && member.getAllInvolvedRawTypes().contains(type));
    }

    /** The JVM, javac, Maven, a service loader or the command line finds these by their names. */
    private static boolean isFoundByName(JavaClass type) {
        return type.getSimpleName().matches("\\w+(Plugin|Magic|Command)|MavenProbe")
                || type.getMethods().stream()
                        .anyMatch(method -> method.getName().matches("(pre)?main"));
    }
}
