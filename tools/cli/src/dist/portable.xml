<!-- The package for any platform that has Java. -->
<assembly>
  <id>portable</id>
  <formats>
    <format>zip</format>
  </formats>
  <componentDescriptors>
    <componentDescriptor>common.xml</componentDescriptor>
  </componentDescriptors>
  <files>
    <file>
      <source>src/dist/kith.cmd</source>
      <outputDirectory>bin</outputDirectory>
    </file>
  </files>
</assembly>
