package litmus.magic;

import java.util.ArrayList;
import java.util.List;
import litmus.maven.MavenResolver;
import litmus.session.Magic;

/** The magics that every session has, besides those that work on the engine's own state. */
public final class BuiltInMagics {
    private BuiltInMagics() {}

    /** New instances, as a magic may keep state for its session. */
    public static List<Magic> create() {
        return create(new MavenResolver());
    }

    public static List<Magic> create(MavenResolver resolver) {
        MavenLibraries libraries = new MavenLibraries(resolver);
        List<Magic> magics = new ArrayList<>(DefinitionsMagic.all());
        magics.add(new MavenMagic(libraries));
        magics.add(new MavenRepoMagic(libraries.resolver()));
        magics.add(new LoadFromPomMagic(libraries));
        magics.add(ClassPathMagic.classpath());
        magics.add(ClassPathMagic.jars());
        magics.add(new TimeMagic());
        magics.add(new SystemMagic());
        magics.add(new BashMagic());
        magics.add(new WriteFileMagic());
        magics.add(new TspecMagic());
        magics.add(new HelpMagic());
        magics.add(new ListMagic());
        return magics;
    }
}
