package litmus.internal.magic;

import java.util.ArrayList;
import java.util.List;
import litmus.internal.maven.MavenResolver;
import litmus.internal.session.Magic;

/** The magics that every session has. A module that depends on this one provides its own as a service. */
public final class BuiltInMagics {
    private BuiltInMagics() {}

    /** New instances, as a magic may keep state for its session. */
    public static List<Magic> create() {
        return create(new MavenResolver());
    }

    public static List<Magic> create(MavenResolver resolver) {
        MavenLibraries libraries = new MavenLibraries(resolver);
        List<Magic> magics = new ArrayList<>(List.of(
                new TestMagic(),
                new TestsMagic(),
                new WatchMagic(),
                new ScopeMagic(),
                new PackageMagic(),
                new DepsMagic(),
                new CoverageMagic(),
                new DrawMagic(),
                new DropMagic(),
                new RefreshMagic(),
                new ResetMagic(),
                new LoadMagic()));
        magics.addAll(DefinitionsMagic.all());
        magics.add(new MavenMagic(libraries));
        magics.add(new MavenRepoMagic(libraries.resolver()));
        magics.add(new LoadFromPomMagic(libraries));
        magics.add(ClassPathMagic.classpath());
        magics.add(ClassPathMagic.jars());
        magics.add(new ProjectMagic(libraries.resolver()));
        magics.add(new MutateMagic());
        magics.add(new TimeMagic());
        magics.add(new TimeitMagic());
        magics.add(new TraceMagic());
        magics.add(new CompileOnlyMagic());
        magics.add(new SystemMagic());
        magics.add(new BashMagic());
        magics.add(new WriteFileMagic());
        magics.add(new TspecMagic());
        magics.add(new HelpMagic());
        magics.add(new ListMagic());
        return magics;
    }
}
