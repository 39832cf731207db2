<?xml version="1.0" encoding="UTF-8"?>
<!-- Makes this jar an extension of Maven's. An index of annotated classes would not do: older Mavens cannot scan ours. -->
<component-set>
  <components>
    <component>
      <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
      <role-hint>litmus</role-hint>
      <implementation>litmus.internal.project.maven.MavenProbe</implementation>
      <requirements>
        <requirement>
          <role>org.eclipse.aether.RepositorySystem</role>
          <field-name>resolver</field-name>
        </requirement>
      </requirements>
    </component>
  </components>
</component-set>
